package org.ciconia.net.responder;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ciconia.command.Waiting;
import org.ciconia.common.CommandFailure;
import org.ciconia.net.results.Figures;
import org.ciconia.net.results.Metric;
import org.ciconia.net.results.Trial;
import org.ciconia.net.results.Way;
import org.ciconia.net.tools.IperfOutput;
import org.ciconia.net.tools.Ping;
import org.ciconia.net.tools.Tool;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Site B, as site A measures it.
 *
 * @param addresses by IP version
 * @param congestion TCP's congestion control, which is always named, since kernels differ in their default
 * @param run tells this run's trials from another's
 */
public record RemoteSite(Map<Integer, InetAddress> addresses, int port, SharedKey key, String congestion, String run) {
    public static final int SINK = 2;
    public static final int MARKED_SINK = 3;
    static final int IPERF = 1;
    static final String USER = "ciconia";
    private static final int TRIES = 20;

    public RemoteSite {
        CommandFailure.unless(port >= 0 && port <= 0xFFFF, "port out of range:" + port);
    }

    public RemoteSite(Map<Integer, InetAddress> addresses, int port, SharedKey key, String congestion) {
        this(addresses, port, key, congestion, SharedKey.random());
    }

    /** The same responder in the same run, at other addresses. */
    public RemoteSite at(Map<Integer, InetAddress> others) {
        return new RemoteSite(others, port, key, congestion, run);
    }

    /** A run is known by its machine and folder, so one that resumes finds the responder still its own. */
    public RemoteSite forRunIn(Path folder) {
        String machine = ManagementFactory.getRuntimeMXBean().getName().replaceFirst("^\\d+", "");
        String name = UUID.nameUUIDFromBytes((folder.toAbsolutePath().normalize() + machine).getBytes(UTF_8))
                .toString();
        return new RemoteSite(addresses, port, key, congestion, name);
    }

    public static Map<Integer, InetAddress> resolve(String host) {
        try {
            return Stream.of(InetAddress.getAllByName(host))
                    .collect(Collectors.toMap(
                            address -> address instanceof Inet6Address ? 6 : 4,
                            address -> address,
                            (first, other) -> first));
        } catch (UnknownHostException e) {
            throw new CommandFailure("the host " + host + " is unknown.", e);
        }
    }

    /** Returns the IP versions that reach the site, IPv6 first. */
    public List<Integer> versions() {
        return addresses.keySet().stream().sorted(Comparator.reverseOrder()).toList();
    }

    public InetAddress address(int ip) {
        return Objects.requireNonNull(addresses.get(ip));
    }

    public ControlChannel order(int ip, TrialRequest.Service service, int seconds) throws IOException {
        Socket socket = new Socket(java.net.Proxy.NO_PROXY);
        try {
            socket.connect(new InetSocketAddress(address(ip), port), ControlChannel.HANDSHAKE_MILLIS);
            ControlChannel channel = new ControlChannel(socket);
            channel.order(new TrialRequest(run, service, seconds, 0), key);
            return channel;
        } catch (IOException | CommandFailure e) {
            socket.close();
            throw new CommandFailure(
                    "cannot use a responder at " + address(ip).getHostAddress() + ", port " + port + ": "
                            + Objects.requireNonNullElse(e.getMessage(), "it hung up"),
                    e);
        }
    }

    void say(TrialRequest.Service word) throws IOException {
        try (ControlChannel channel = order(versions().get(0), word, 0)) {
            channel.finish();
        }
    }

    public Figures ping(Trial trial, int seconds) throws IOException {
        if (trial.way() == Way.A_TO_B) {
            return Ping.read(Ping.run(address(trial.ip()), seconds, 1, trial.bytes()));
        }
        try (ControlChannel channel = order(trial.ip(), TrialRequest.Service.PING, seconds)) {
            return Ping.read(channel.receive());
        }
    }

    /** iperf3 opens a UDP test with one packet that it never repeats, so a lossy path gets three tries. */
    public Figures iperf(Trial trial, int seconds) throws IOException {
        for (int tries = 1; ; tries++) {
            try {
                return iperfOnce(trial, seconds);
            } catch (CommandFailure e) {
                if (tries == 3 || !String.valueOf(e.getMessage()).contains("read from stream socket")) {
                    throw e;
                }
                // A limiter may still be dropping packets because of the trial before.
                Waiting.pause(1000);
            }
        }
    }

    private Figures iperfOnce(Trial trial, int seconds) throws IOException {
        Path publicKey = Files.createTempFile("ciconia", ".pem");
        try (ControlChannel channel = order(trial.ip(), TrialRequest.Service.IPERF, seconds)) {
            ProcessBuilder client = iperfClient(trial, seconds, Files.writeString(publicKey, channel.greeting()));
            client.environment().put("IPERF3_PASSWORD", channel.password());
            Duration patience = Duration.ofSeconds(seconds + 45);
            String output = Tool.outputOf(client, patience);
            // With --json, iperf3's server does not say when it is listening, so the client tries again.
            for (int tries = 1; tries < TRIES && output.contains("Connection refused"); tries++) {
                Waiting.pause(50);
                output = Tool.outputOf(client, patience);
            }
            channel.finish();
            return new IperfOutput(JsonMapper.shared()
                            .readerFor(JsonNode.class)
                            .<JsonNode>readValues(output.substring(Math.max(0, output.indexOf('{'))))
                            .next())
                    .figures();
        } catch (JacksonException | java.util.NoSuchElementException e) {
            throw new CommandFailure("iperf3 wrote no JSON. It must be 3.11 or later, and built with OpenSSL", e);
        } finally {
            Files.delete(publicKey);
        }
    }

    private ProcessBuilder iperfClient(Trial trial, int seconds, Path publicKey) {
        // TCP's slow start is left out of the result. UDP's default size fits IPv6 through any tunnel.
        int bytes = trial.bytes() == 0 ? 1200 : trial.bytes();
        return Tool.IPERF3.with(
                List.of("--client", address(trial.ip()).getHostAddress(), "--port", port + IPERF),
                List.of("--time", seconds, "--json", "--get-server-output", "--connect-timeout", 5000),
                List.of("--username", USER, "--rsa-public-key-path", publicKey),
                trial.test() == Trial.Test.TCP
                        ? List.of("--congestion", congestion, "--omit", Math.min(3, seconds / 2))
                        : List.of("--udp", "--bitrate", Math.round(trial.mbps() * 1e6), "--length", bytes),
                trial.way() == Way.A_TO_B ? List.of() : trial.way() == Way.BOTH ? "--bidir" : "--reverse");
    }

    /** One small request and its response after another, on one TCP connection. */
    public Figures exchanges(int ip, int seconds) throws IOException {
        try (ControlChannel channel = order(ip, TrialRequest.Service.ECHO, seconds)) {
            long began = System.nanoTime();
            int count = 0;
            for (; System.nanoTime() - began < seconds * 1e9; count++) {
                channel.send("?");
                channel.receive();
            }
            double rate = count * 1e9 / (System.nanoTime() - began);
            channel.finish();
            return Figures.NONE.with(Metric.PER_SECOND, rate);
        }
    }
}
