package org.ciconia.system.overload;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.net.URLEncoder;
import java.util.Base64;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import org.ciconia.testkit.Await;

/** What one stranger sends to a server of the test's own. A flood is at full strength when it is returned, and lasts until it is closed. */
public final class Flood implements AutoCloseable {
    private static final long LONGEST_NANOS = 180_000_000_000L;

    private final TlsPort tlsPort;
    private final long began = System.nanoTime();
    private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
    private final AtomicInteger sent = new AtomicInteger();
    private volatile boolean closed;

    interface Job {
        void run() throws IOException;
    }

    private Flood(TlsPort tlsPort) {
        this.tlsPort = tlsPort;
    }

    public static Flood silent(TlsPort tlsPort, int connections) {
        return greeting(tlsPort, connections, new byte[0]);
    }

    /** Each sends the start of a TLS record, and then nothing. */
    public static Flood stalledHandshakes(TlsPort tlsPort, int connections) {
        return greeting(tlsPort, connections, new byte[] {0x16, 3, 1, 1, 0});
    }

    private static Flood greeting(TlsPort tlsPort, int connections, byte[] greeting) {
        Flood flood = new Flood(tlsPort);
        for (int i = 0; i < connections; i++) {
            quietly(() -> flood.open().getOutputStream().write(greeting));
            flood.sent.incrementAndGet();
        }
        return flood;
    }

    /** Requests whose end never comes. */
    public static Flood stalled(TlsPort tlsPort, int connections, String beginning) {
        Flood flood = new Flood(tlsPort);
        for (int i = 0; i < connections; i++) {
            quietly(() -> tlsPort.secure(flood.open()).getOutputStream().write(beginning.getBytes(UTF_8)));
            flood.sent.incrementAndGet();
        }
        return flood;
    }

    /** One request, again and again on each connection, as fast as it is answered. */
    public static Flood repeated(TlsPort tlsPort, int connections, String request) {
        Flood flood = new Flood(tlsPort);
        byte[] bytes = request.getBytes(UTF_8);
        for (int i = 0; i < connections; i++) {
            inBackground(() -> {
                while (flood.goesOn()) {
                    quietly(() -> flood.repeat(bytes));
                    LockSupport.parkNanos(50_000_000);
                }
            });
        }
        Await.until("the flood has begun", () -> flood.sent() >= connections);
        return flood;
    }

    /** 260,007 bytes that would make over 100,000 nodes. */
    public static String nodeHeavyPost() {
        return posted("<r>" + "<a/>x".repeat(52_000) + "</r>");
    }

    public static String posted(String xml) {
        return posted(Map.of("SAMLResponse", Base64.getEncoder().encodeToString(xml.getBytes(UTF_8))));
    }

    public static String posted(Map<String, String> form) {
        return TlsPort.post(
                "/saml/acs",
                form.entrySet().stream()
                        .map(field -> field.getKey() + "=" + URLEncoder.encode(field.getValue(), UTF_8))
                        .collect(Collectors.joining("&")));
    }

    /** All but the last byte of a form. */
    public static String unfinishedPost(int length) {
        return TlsPort.post("/saml/acs", length) + "a".repeat(length - 1);
    }

    public int sent() {
        return sent.get();
    }

    /** Counts the connections that were accepted and that the stranger has not closed. */
    int connections() {
        return sockets.size();
    }

    @Override
    public void close() {
        closed = true;
        sockets.forEach(socket -> quietly(socket::close));
    }

    static void inBackground(Job job) {
        Thread thread = new Thread(() -> quietly(job));
        thread.setDaemon(true);
        thread.start();
    }

    private static void quietly(Job job) {
        try {
            job.run();
        } catch (IOException e) {
            // A server may hang up on a stranger at any point.
        }
    }

    private boolean goesOn() {
        return !closed && System.nanoTime() - began < LONGEST_NANOS;
    }

    private Socket open() throws IOException {
        Socket socket = tlsPort.connect(TlsPort.STRANGER);
        sockets.add(socket);
        return socket;
    }

    private void repeat(byte[] request) throws IOException {
        Socket plain = open();
        try (plain) {
            Socket socket = tlsPort.secure(plain);
            InputStream answers = new BufferedInputStream(socket.getInputStream());
            while (goesOn()) {
                sent.incrementAndGet();
                socket.getOutputStream().write(request);
                skipAnswer(answers);
            }
        } finally {
            sockets.remove(plain);
        }
    }

    private static void skipAnswer(InputStream in) throws IOException {
        long length = 0;
        boolean chunked = false;
        for (String line = line(in); !line.isEmpty(); line = line(in)) {
            length = line.startsWith("content-length:")
                    ? Long.parseLong(line.substring(15).strip())
                    : length;
            chunked |= line.startsWith("transfer-encoding:");
        }
        in.skipNBytes(length);
        while (chunked) {
            int size = Integer.parseInt(line(in), 16);
            in.skipNBytes(size + 2L);
            chunked = size > 0;
        }
    }

    private static String line(InputStream in) throws IOException {
        StringBuilder line = new StringBuilder();
        for (int next = in.read(); next != '\n'; next = in.read()) {
            if (next < 0) {
                throw new EOFException();
            }
            line.append((char) next);
        }
        return line.toString().strip().toLowerCase(Locale.ROOT);
    }
}
