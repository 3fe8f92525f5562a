package org.ciconia.devkit.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.BindException;
import java.net.DatagramSocket;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.ciconia.command.ServerProgram;
import org.ciconia.command.Waiting;
import org.ciconia.common.CommandFailure;
import org.ciconia.common.Loopback;
import org.ciconia.common.Programs;

/** Starts the demo's processes and waits for them. Whatever it has started, {@link #abort} stops. */
final class DemoStarter {
    private static final Duration PATIENCE = Duration.ofMinutes(3);
    private static final String SETTINGS = "--spring.config.location=file:settings.yml,file:demo.yml";

    private static final List<String> JVM_OPTIONS = List.of(
            // Several JVMs share a small machine: no collector threads, and room for a login's garbage to die young.
            "-XX:+UseSerialGC", "-Xms192m", "-Xmn128m", "-Xmx384m");

    private final DataFolder data;
    private final Layout layout;
    private final List<DemoProcess> started = new CopyOnWriteArrayList<>();
    private final List<DemoProcess> inherited = new ArrayList<>();
    private boolean aborted;

    DemoStarter(DataFolder data, Layout layout) {
        this.data = data;
        this.layout = layout;
    }

    /**
     * Checks that the ports are free, and keeps other demos from them until the result is closed. Servers bind their
     * ports late, so two demos that start at once would otherwise take each other's servers for their own. The lock is
     * a UDP socket, which all data folders and users see, and which the system releases however we end.
     */
    DatagramSocket reservePorts() throws IOException {
        DatagramSocket lock;
        try {
            lock = new DatagramSocket(new InetSocketAddress(layout.addresses().get(0), layout.basePort()));
        } catch (BindException e) {
            throw new CommandFailure(
                    "another 'ciconia up' is starting on port " + layout.basePort()
                            + ". Wait for it, or choose other ports with --base-port.",
                    e);
        }
        layout.processByPort().forEach((port, name) -> {
            if (!Loopback.isFree(layout.addresses(), port)) {
                lock.close();
                throw new CommandFailure("port " + port + ", which " + name
                        + " needs, is taken. Stop what uses it, or choose other ports with --base-port.");
            }
        });
        return lock;
    }

    /** Stops one process of a running demo, and leaves the others be. */
    void takeOver(RunningDemo demo, String stopped) {
        inherited.addAll(demo.processes());
        List<DemoProcess> named = inherited.stream()
                .filter(process -> process.name().equals(stopped))
                .toList();
        inherited.removeAll(named);
        new RunningDemo(layout, named).stop();
    }

    void start(Instance instance) throws IOException {
        Server server = instance.server();
        String settings = SETTINGS;
        if (server == Server.PORTAL && layout.sensors()) {
            settings += ",file:"
                    + new DemoSensors(data, layout).writePortalServices().getFileName();
        }
        List<String> arguments = new ArrayList<>(List.of(settings));
        if (instance.number() > 1) {
            arguments.addAll(List.of(
                    "--ciconia.listen.port=" + layout.listeningPort(instance),
                    "--ciconia.listen.admin-port=" + layout.adminPort(instance)));
        }
        launch(
                instance.name(),
                java(server.module(), data.of(server), arguments),
                data.of(server),
                layout.url(server),
                layout.adminUrl(instance) + DemoProcess.HEALTH);
    }

    void start(DemoSensors sensors) throws IOException {
        launch(
                DemoSensors.NAME,
                java(DemoSensors.NAME, sensors.folder(), List.of(SETTINGS)),
                sensors.folder(),
                sensors.url(),
                sensors.url() + DemoProcess.HEALTH);
    }

    void start(Postgres postgres) throws IOException {
        String socket = "tcp://" + Loopback.IPV4 + ":" + postgres.port();
        launch(Postgres.NAME, new ProcessBuilder(postgres.prepare()), postgres.folder(), socket, socket);
    }

    void start(Apache apache) throws IOException {
        Path folder = data.root().resolve(Apache.NAME);
        String socket = "tcp://" + Layout.inUrl(layout.addresses().get(0)) + ":" + layout.port(Server.PORTAL);
        launch(
                Apache.NAME,
                new ProcessBuilder(
                        apache.prepare(folder, data, layout.url(Server.PORTAL) + "/", Apache.sitesOf(layout))),
                folder,
                layout.url(Server.PORTAL),
                socket);
    }

    void start(KeycloakProgram program) throws IOException {
        DemoKeycloak keycloak = new DemoKeycloak(data, layout);
        String health =
                "http://" + Layout.inUrl(layout.keycloakAddress()) + ":" + layout.keycloakPort() + "/realms/staff";
        launch(
                DemoKeycloak.NAME,
                keycloak.prepare(program, jvmOptions()),
                keycloak.folder(),
                layout.keycloakUrl(),
                health);
    }

    private ProcessBuilder java(String module, Path folder, List<String> arguments) throws IOException {
        // DemoProcess recognises the process by the folder in its command line.
        List<String> options = Programs.command(jvmOptions(), "-Duser.dir=" + folder);
        return new ProcessBuilder(ServerProgram.shared(module, data.root()).command(options, arguments));
    }

    private static List<String> jvmOptions() {
        // The optimising compilers of five servers would hold a few cores for many minutes.
        return Programs.command(
                JVM_OPTIONS,
                ServerProgram.largePages(),
                ServerProgram.coresAreFew() ? "-XX:TieredStopAtLevel=1" : List.of());
    }

    private synchronized void launch(String name, ProcessBuilder command, Path folder, String url, String healthUrl)
            throws IOException {
        if (aborted) {
            throw new CommandFailure("stopped while starting.");
        }
        Path log = data.log(name);
        Files.createDirectories(log.getParent());
        if (Files.exists(log)) {
            Files.move(log, data.log(name + ".previous"), StandardCopyOption.REPLACE_EXISTING);
        }
        Process process = command.directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        started.add(DemoProcess.of(name, process, folder, url, healthUrl));
        data.remember(demo());
    }

    void awaitReady(Consumer<DemoProcess> onReady) {
        List<DemoProcess> waiting = new ArrayList<>(started);
        long began = System.nanoTime();
        BooleanSupplier allReady = () -> {
            requireAllAlive();
            List<DemoProcess> healthy =
                    waiting.stream().filter(DemoProcess::isHealthy).toList();
            healthy.forEach(onReady);
            waiting.removeAll(healthy);
            return waiting.isEmpty();
        };
        if (!Waiting.until(
                allReady, () -> waiting.stream().mapToLong(this::progressOf).sum(), PATIENCE)) {
            String name = waiting.get(0).name();
            long minutes = Duration.ofNanos(System.nanoTime() - began).toMinutes();
            throw new CommandFailure(name + " was not ready after " + minutes + " minutes. See " + data.log(name));
        }
        if (layout.apache()) {
            Apache.awaitRoutes(started, data, layout);
        }
    }

    /** This number grows while a process writes to its log or works. An idle JVM uses too little CPU to count. */
    private long progressOf(DemoProcess process) {
        Duration cpu = process.handle()
                .flatMap(handle -> handle.info().totalCpuDuration())
                .orElse(Duration.ZERO);
        return data.log(process.name()).toFile().length() + cpu.toSeconds() / 5;
    }

    synchronized void abort() {
        aborted = true;
        demo().stop();
        // 'restart' may have replaced some of our processes. A demo with none of ours belongs to a later 'up'.
        data.running()
                .filter(noted -> !Collections.disjoint(noted.processes(), started))
                .ifPresent(RunningDemo::stop);
    }

    RunningDemo demo() {
        return new RunningDemo(
                layout, Stream.concat(inherited.stream(), started.stream()).toList());
    }

    private void requireAllAlive() {
        started.stream().filter(process -> !process.isAlive()).findFirst().ifPresent(dead -> {
            Path log = data.log(dead.name());
            throw new CommandFailure(dead.name() + " did not start" + reasonIn(log) + ". See " + log);
        });
    }

    /** Spring Boot explains a wrong setting in the log, between the headings Description and Action. */
    private static String reasonIn(Path log) {
        try {
            Matcher reason = Pattern.compile("(?s)\\RDescription:(.*?)\\RAction:")
                    .matcher(new String(Files.readAllBytes(log), UTF_8));
            return reason.find() ? ": " + reason.group(1).strip().replaceAll("\\s+", " ") : "";
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
