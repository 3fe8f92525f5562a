package org.ciconia.devkit.tier;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.ciconia.command.Waiting;
import org.ciconia.command.node.NodeFolder;
import org.ciconia.common.CommandFailure;
import org.ciconia.common.Loopback;
import org.ciconia.common.Programs;
import org.ciconia.devkit.browser.Browser;
import org.ciconia.devkit.demo.Apache;
import org.ciconia.devkit.demo.DataFolder;
import org.ciconia.saml.metadata.Endpoints;

/** One site's processes, run as in production until this JVM ends: a server behind Apache, or either of them alone. */
public final class Tier {
    private static final Duration PATIENCE = Duration.ofMinutes(3);
    private static final String STARTED = "started.txt";

    private final Path folder;
    private final int port;
    private final boolean apache;
    private final Optional<Cores> cores;
    private final Map<String, Process> processes = new LinkedHashMap<>();

    /** @param port the public one, with two more free above it */
    public Tier(Path folder, int port, boolean apache, Optional<Cores> cores) throws IOException {
        if (Files.exists(folder)) {
            stopLeftovers(folder);
            Programs.deleteTree(folder);
        }
        this.folder = Files.createDirectories(folder);
        this.port = port;
        this.apache = apache;
        this.cores = cores;
    }

    public URI url() {
        return URI.create("https://localhost:" + port);
    }

    public Path certificate() {
        return site().tlsCertificate();
    }

    public Map<String, Process> processes() {
        return processes;
    }

    public void startApacheAlone() throws IOException {
        new NodeFolder(root()).createTls(url(), true);
        startFront(Apache.NAME, Apache.STATIC_PAGE);
    }

    /** The server's folder, which also holds the keys of its TLS. */
    Path root() {
        return folder.resolve("server");
    }

    int serverPort() {
        return apache ? port + 1 : port;
    }

    boolean hasApache() {
        return apache;
    }

    void start(String name, List<String> command) throws IOException {
        launch(name, command, root());
        startFront(name, Endpoints.SP_METADATA);
    }

    private void startFront(String name, String path) throws IOException {
        if (apache) {
            Path own = folder.resolve(Apache.NAME);
            List<String> behind =
                    name.equals(Apache.NAME) ? List.of() : List.of("http://" + Loopback.IPV4 + ":" + serverPort());
            Apache.Site site = new Apache.Site(name, Loopback.addresses(), port, behind);
            launch(Apache.NAME, Apache.find().prepare(own, site(), url() + "/", List.of(site)), own);
        }
        try (Browser browser = new Browser(certificate())) {
            CommandFailure.unless(
                    Waiting.until(() -> allAlive() && browser.reaches(url() + path), PATIENCE),
                    name + " did not get ready. See the logs in " + folder);
        }
        // The tier's processes have started by now, so they do not inherit this.
        if (cores.isPresent()) {
            cores.get().moveThisProcessOffTheTiers(folder);
        }
    }

    private void launch(String name, List<String> command, Path in) throws IOException {
        List<String> placed = cores.map(apart -> apart.onTheTiers(command)).orElse(command);
        Process process = Programs.start(placed, in, log(name));
        processes.put(name, process);
        Files.writeString(
                folder.resolve(STARTED),
                markOf(process.toHandle()) + "\n",
                StandardOpenOption.CREATE,
                StandardOpenOption.APPEND);
    }

    /** A run that was killed leaves its servers behind, on the very cores that this one needs. */
    private static void stopLeftovers(Path folder) throws IOException {
        Path file = folder.resolve(STARTED);
        List<String> started = Files.exists(file) ? Files.readAllLines(file) : List.of();
        for (ProcessHandle left : ProcessHandle.allProcesses()
                .filter(any -> started.contains(markOf(any)))
                .toList()) {
            left.destroy();
            Waiting.until(() -> !left.isAlive(), Duration.ofSeconds(30));
        }
    }

    /** The start time tells a process from a later one with the same id. */
    private static String markOf(ProcessHandle process) {
        return process.pid() + " " + process.info().startInstant().orElse(Instant.EPOCH);
    }

    private boolean allAlive() {
        processes.forEach(
                (name, process) -> CommandFailure.unless(process.isAlive(), name + " did not start. See " + log(name)));
        return true;
    }

    private Path log(String name) {
        return folder.resolve(name + ".log");
    }

    private DataFolder site() {
        return new DataFolder(root());
    }
}
