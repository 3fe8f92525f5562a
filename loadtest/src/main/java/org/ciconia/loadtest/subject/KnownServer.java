package org.ciconia.loadtest.subject;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Collections;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.ciconia.common.CommandFailure;
import org.ciconia.common.Loopback;
import org.ciconia.common.Programs;

/**
 * A server whose capacity is known: workers behind one first-come queue, with exponential service. It works out when
 * each request would end and answers then, so that a sleep which overshoots costs no capacity.
 */
public final class KnownServer {
    private static final double PAUSE_EVERY = 10;
    private static final String LAUNCHERS = "org.springframework.boot.loader.launch.";

    private final PriorityQueue<Double> freeAt;
    private final double service;
    private final double pause;
    private final Random random = new Random();
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();

    private KnownServer(int workers, double service, double pause) {
        this.freeAt = new PriorityQueue<>(Collections.nCopies(workers, now()));
        this.service = service;
        this.pause = pause;
    }

    /** Starts it as a process of its own, and returns the pid. */
    static long launch(int port, int workers, double service, double pause) {
        String classes = System.getProperty("java.class.path");
        // In the archive's jar, only Spring Boot's launcher can find a class.
        List<String> main =
                KnownServer.class.getClassLoader().getClass().getName().startsWith(LAUNCHERS)
                        ? List.of("-Dloader.main=" + KnownServer.class.getName(), LAUNCHERS + "PropertiesLauncher")
                        : List.of(KnownServer.class.getName());
        Process server = Programs.startJava("-cp", classes, main, port, workers, service, pause);
        Runtime.getRuntime().addShutdownHook(new Thread(server::destroy));
        CommandFailure.unless(
                server.inputReader(UTF_8).lines().findFirst().isPresent(), "the known server did not start.");
        return server.pid();
    }

    public static void main(String[] args) throws IOException {
        System.setProperty("sun.net.httpserver.nodelay", "true");
        KnownServer queue =
                new KnownServer(Integer.parseInt(args[1]), Double.parseDouble(args[2]), Double.parseDouble(args[3]));
        for (String address : Loopback.addresses()) {
            HttpServer server = HttpServer.create(
                    new InetSocketAddress(InetAddress.getAllByName(address)[0], Integer.parseInt(args[0])), 4096);
            server.createContext("/", queue::accept);
            server.start();
        }
        System.out.println("ready");
        // Standard input closes when the load kit ends, even if it is killed, and this server then ends too.
        System.in.readAllBytes();
        System.exit(0);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A client that has gone needs no answer.
    private synchronized void accept(HttpExchange exchange) {
        double start = Math.max(now(), freeAt.remove());
        double intoPeriod = start - PAUSE_EVERY * Math.floor(start / PAUSE_EVERY);
        double end = start + Math.max(0, pause - intoPeriod) + service * random.nextExponential();
        freeAt.add(end);
        timer.schedule(() -> answer(exchange), (long) ((end - now()) * 1e9), TimeUnit.NANOSECONDS);
    }

    private static boolean answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            exchange.sendResponseHeaders(HttpURLConnection.HTTP_OK, -1);
            return true;
        }
    }

    private static double now() {
        return System.nanoTime() / 1e9;
    }
}
