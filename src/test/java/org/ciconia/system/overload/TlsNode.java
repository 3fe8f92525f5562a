package org.ciconia.system.overload;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.ciconia.command.ServerProgram;
import org.ciconia.command.node.NodeFolder;
import org.ciconia.common.CommandFailure;
import org.ciconia.common.Programs;
import org.ciconia.devkit.bench.Counterparts;
import org.ciconia.devkit.bench.Driver;
import org.ciconia.devkit.bench.KeyKind;
import org.ciconia.devkit.bench.LoneNode;
import org.ciconia.identity.crypto.SecretFiles;
import org.ciconia.system.support.Cli;
import org.ciconia.system.support.Demo;
import org.ciconia.testkit.AdminApi;
import org.ciconia.testkit.Await;
import org.ciconia.testkit.Run;

/** A node from {@code init}, with its default heap and limits, that serves TLS itself or stands behind Apache. */
public final class TlsNode implements AutoCloseable {
    private static final Counterparts OTHERS = Counterparts.withNewKeys(KeyKind.CURVE);
    private static final List<String> QUICK = List.of("-XX:TieredStopAtLevel=1");

    private final Path folder = Files.createTempDirectory(Run.scratch(), "site");
    private final int port = Demo.freeBlock();
    private final Deque<AutoCloseable> parts = new ArrayDeque<>();
    private final List<Instance> instances = new ArrayList<>();
    private final List<Path> logs = new ArrayList<>();
    private final LoneNode node;
    private final TlsPort tlsPort;

    public record Instance(Process process, int port, String token) {
        public AdminApi.Reply admin(String method, String path, Object body) {
            return AdminApi.send(
                    method,
                    "http://" + TlsPort.CITIZEN + ":" + (port + 1) + path,
                    body,
                    "Authorization",
                    "Bearer " + token);
        }

        public AdminApi.Reply readiness() {
            return admin("GET", "/health/ready", null);
        }

        /** The sum of the series that begin in this way. */
        public double metric(String start) {
            return admin("GET", "/metrics", null)
                    .body()
                    .lines()
                    .filter(line -> line.startsWith(start))
                    .map(line -> Double.valueOf(line.substring(line.lastIndexOf(' '))))
                    .reduce(Double::sum)
                    .orElse(Double.NaN);
        }
    }

    /** @param behindApache how many instances stand behind Apache; 0 for one that serves TLS itself */
    public TlsNode(int behindApache, Map<String, Object> settings) throws IOException {
        Map<String, Object> all = new HashMap<>(settings);
        if (behindApache == 0) {
            all.put("ciconia.listen.tls", "tls/server.pem");
        }
        node = new LoneNode(folder, OTHERS, all, QUICK);
        tlsPort = new TlsPort(port, folder.resolve("tls/certificate.pem"));
        try {
            parts.push(
                    new TlsRelay(URI.create(node.local("https://node.invalid")).getPort(), tlsPort));
            for (int i = 0; i < Math.max(1, behindApache); i++) {
                start(behindApache == 0 ? port : port + 2 + 2 * i, i == 0 ? "trust" : "trust-" + (i + 1));
            }
            if (behindApache > 0) {
                WebTier apache = WebTier.withoutFirewallRule(
                        folder, port, instances.stream().map(Instance::port).toList());
                parts.push(apache);
                logs.add(apache.log());
            }
            instances.forEach(one -> Await.until("it is ready", () -> isReady(one)));
            Await.until("the port is open", () -> tlsPort.admits(TlsPort.CITIZEN));
            Await.until("a first login completes", this::signsIn);
        } catch (IOException | RuntimeException | AssertionError e) {
            close();
            throw e;
        }
    }

    /** Each instance has a trust folder of its own. */
    private void start(int at, String trust) throws IOException {
        Files.createDirectories(folder.resolve(trust));
        Path log = folder.resolve(at + ".log");
        List<String> arguments = List.of(
                "--ciconia.listen.port=" + at,
                "--ciconia.listen.admin-port=" + (at + 1),
                "--ciconia.trust.folder=" + trust);
        Process process = Programs.start(
                new NodeFolder(folder).command(ServerProgram.shared("peps-proxy", folder), QUICK, arguments),
                folder,
                log);
        parts.push(() -> process.destroyForcibly().onExit().join());
        logs.add(log);
        instances.add(new Instance(process, at, SecretFiles.read(folder.resolve("admin.token"))));
    }

    private static boolean isReady(Instance instance) {
        try {
            return instance.readiness().status() == 200;
        } catch (java.util.concurrent.CompletionException notListening) {
            return false;
        }
    }

    /** Returns a driver with connections of its own. */
    public Driver newDriver() throws IOException {
        return new Driver(node, OTHERS);
    }

    /** A whole login, from the citizens' address and on new connections. */
    public boolean signsIn() {
        try (Driver driver = newDriver()) {
            return !driver.login(1).isEmpty();
        } catch (IOException | CommandFailure | Driver.Declined e) {
            System.out.println("A login failed: " + e);
            return false;
        }
    }

    /** An IdP's genuine answer, which has been used. */
    public String usedMessage() throws IOException {
        try (Driver driver = newDriver()) {
            Driver.Halfway login = driver.begin(2);
            driver.finish(login);
            return Flood.posted(login.answer().fields());
        }
    }

    public TlsPort tlsPort() {
        return tlsPort;
    }

    public Instance instance(int number) {
        return instances.get(number - 1);
    }

    public Path file(String name) {
        return folder.resolve(name);
    }

    public List<Path> logs() {
        return logs;
    }

    public Run ciconia(String... arguments) {
        Stream<String> target = Stream.of(
                "--admin-url",
                "http://" + TlsPort.CITIZEN + ":" + (instance(1).port() + 1),
                "--token-file",
                file("admin.token").toString());
        return Cli.run(folder, Stream.concat(Stream.of(arguments), target).toArray(String[]::new));
    }

    @Override
    public void close() {
        while (!parts.isEmpty()) {
            try {
                parts.pop().close();
            } catch (Exception e) {
                throw new AssertionError(e);
            }
        }
    }
}
