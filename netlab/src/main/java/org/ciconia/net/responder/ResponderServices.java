package org.ciconia.net.responder;

import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.Inet6Address;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.StandardProtocolFamily;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import org.apache.commons.codec.digest.DigestUtils;
import org.ciconia.net.tools.Ping;
import org.ciconia.net.tools.Tool;

/** Performs one trial at the responder. Each method returns the result that goes back to site A. */
final class ResponderServices {
    private final KeyPair iperfKeys = newKeys();

    String perform(TrialRequest order, ControlChannel channel) throws IOException {
        InetSocketAddress here = (InetSocketAddress) channel.socket().getLocalSocketAddress();
        IntFunction<InetSocketAddress> above =
                ports -> new InetSocketAddress(here.getAddress(), here.getPort() + ports);
        return switch (order.service()) {
            case HELLO, GOODBYE, ECHO -> untilDone(channel, "");
            case PING -> {
                Tool.require(List.of(Tool.PING));
                channel.send(ControlChannel.READY);
                yield Ping.run(channel.socket().getInetAddress(), order.seconds(), 1, order.bytes());
            }
            case IPERF -> iperf(channel, above.apply(RemoteSite.IPERF));
            case REFLECT -> reflect(channel, here);
            case COUNT -> count(channel, above.apply(RemoteSite.SINK), above.apply(RemoteSite.MARKED_SINK));
            case ACCEPT -> accept(channel, above.apply(RemoteSite.SINK));
        };
    }

    /** Echoes what site A sends, until site A says that it is done. */
    private static String untilDone(ControlChannel channel, String greeting) throws IOException {
        channel.send(ControlChannel.READY + greeting);
        for (String request = channel.receive(); !request.isEmpty(); request = channel.receive()) {
            channel.send(request);
        }
        return "";
    }

    /** iperf3 has a sign-in of its own, and gets the trial's password. */
    private String iperf(ControlChannel channel, InetSocketAddress at) throws IOException {
        Path key = Files.writeString(
                Files.createTempFile("ciconia", ".pem"),
                pem("PRIVATE", iperfKeys.getPrivate().getEncoded()));
        Path users = Files.writeString(
                Files.createTempFile("ciconia", ".csv"),
                RemoteSite.USER + "," + DigestUtils.sha256Hex("{" + RemoteSite.USER + "}" + channel.password()) + "\n");
        Process server = null;
        try {
            server = Tool.IPERF3
                    .with(
                            List.of("--server", "--one-off", "--json", "--time-skew-threshold", 86_400),
                            List.of("--bind", at.getAddress().getHostAddress(), "--port", at.getPort()),
                            List.of("--rsa-private-key-path", key, "--authorized-users-path", users))
                    .redirectErrorStream(true)
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .start();
            return untilDone(channel, pem("PUBLIC", iperfKeys.getPublic().getEncoded()));
        } finally {
            Optional.ofNullable(server)
                    .ifPresent(running -> running.destroyForcibly().onExit().join());
            Files.delete(key);
            Files.delete(users);
        }
    }

    private static String reflect(ControlChannel channel, InetSocketAddress at) throws IOException {
        try (DatagramSocket socket = new DatagramSocket(at)) {
            repeatUntilClosed(() -> {
                DatagramPacket packet = new DatagramPacket(new byte[ProbePacket.BYTES], ProbePacket.BYTES);
                socket.receive(packet);
                long arrived = System.nanoTime();
                if (packet.getAddress().equals(channel.socket().getInetAddress())) {
                    Optional<ProbePacket> probe = ProbePacket.read(packet, channel.password());
                    if (probe.isPresent()) {
                        packet.setData(new ProbePacket(probe.get().number(), arrived, System.nanoTime())
                                .bytes(channel.password()));
                        socket.send(packet);
                    }
                }
            });
            return untilDone(channel, "");
        }
    }

    private static String count(ControlChannel channel, InetSocketAddress plain, InetSocketAddress marked)
            throws IOException {
        boolean ipv6 = plain.getAddress() instanceof Inet6Address;
        StandardProtocolFamily family = ipv6 ? StandardProtocolFamily.INET6 : StandardProtocolFamily.INET;
        Path sockets = Path.of(ipv6 ? "/proc/net/udp6" : "/proc/net/udp");
        try (DatagramChannel first = DatagramChannel.open(family).bind(plain);
                DatagramChannel second = DatagramChannel.open(family).bind(marked)) {
            untilDone(channel, "");
            return arrivals(first, sockets) + " " + arrivals(second, sockets);
        }
    }

    /** Nothing reads during the trial. Linux counts what overflows the socket, so a slow reader cannot look like loss. */
    private static long arrivals(DatagramChannel sink, Path sockets) throws IOException {
        int port = sink.socket().getLocalPort();
        long count = Files.readAllLines(sockets).stream()
                .map(row -> row.strip().split("\\s+"))
                .filter(cells -> cells[1].endsWith(":%04X".formatted(port)))
                .mapToLong(cells -> Long.parseLong(cells[cells.length - 1]))
                .sum();
        sink.configureBlocking(false);
        while (sink.receive(ByteBuffer.allocate(1)) != null) {
            count++;
        }
        return count;
    }

    private static String accept(ControlChannel channel, InetSocketAddress at) throws IOException {
        try (ServerSocket listener = new ServerSocket(at.getPort(), 4096, at.getAddress())) {
            repeatUntilClosed(() -> listener.accept().close());
            return untilDone(channel, "");
        }
    }

    private interface Step {
        void run() throws IOException;
    }

    private static void repeatUntilClosed(Step step) {
        new Thread(() -> {
                    try {
                        while (true) {
                            step.run();
                        }
                    } catch (IOException closed) {
                        Thread.currentThread().interrupt();
                    }
                })
                .start();
    }

    private static String pem(String kind, byte[] der) {
        return "-----BEGIN " + kind + " KEY-----\n"
                + Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(der) + "\n-----END " + kind
                + " KEY-----\n";
    }

    private static KeyPair newKeys() {
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
            generator.initialize(2048);
            return generator.generateKeyPair();
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
