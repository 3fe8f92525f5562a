package org.ciconia.devkit.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.Proxy;
import java.net.URI;
import java.net.URL;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import org.ciconia.command.Waiting;
import org.ciconia.common.CommandFailure;
import org.ciconia.common.Loopback;
import org.ciconia.common.Programs;
import org.jspecify.annotations.Nullable;

/** A process that stands between a service provider and an IdP. */
public abstract class Broker implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofMinutes(4);

    private final Path folder;
    private @Nullable Process process;

    Broker(Path folder) {
        this.folder = folder;
    }

    abstract List<String> command() throws IOException;

    /** Returns the loopback URL at which one of its public URLs is reached. */
    public abstract String local(String url);

    abstract String idpMetadataUrl();

    abstract String spMetadataUrl();

    /** Its name as an OpenID provider. */
    abstract String issuer();

    /** Returns the time from launching it until it serves its metadata. */
    public Duration start() throws IOException {
        List<String> command = command();
        long began = System.nanoTime();
        Process started = Programs.start(command, folder, log());
        process = started;
        if (!Waiting.until(() -> !started.isAlive() || answers(), PATIENCE) || !started.isAlive()) {
            throw new CommandFailure(folder.getFileName() + " did not start. See " + log());
        }
        return Duration.ofNanos(System.nanoTime() - began);
    }

    public Path folder() {
        return folder;
    }

    public Path log() {
        return folder.resolve("server.log");
    }

    public Process process() {
        return Objects.requireNonNull(process, "it has not been started");
    }

    public Duration cpu() {
        return process().info().totalCpuDuration().orElseThrow();
    }

    public double residentMiB() throws IOException {
        Process ps = new ProcessBuilder(
                        Programs.command("ps", "-o", "rss=", "-p", process().pid()))
                .start();
        try (InputStream kib = ps.getInputStream()) {
            return Long.parseLong(new String(kib.readAllBytes(), UTF_8).strip()) / 1024.0;
        }
    }

    @Override
    public void close() {
        if (process != null) {
            process.destroy();
            process.onExit().join();
        }
    }

    byte[] fetch(String url) throws IOException {
        URL address = URI.create(local(url)).toURL();
        try (InputStream in = address.openConnection(Proxy.NO_PROXY).getInputStream()) {
            return in.readAllBytes();
        }
    }

    private boolean answers() {
        try {
            return fetch(idpMetadataUrl()).length > 0;
        } catch (IOException e) {
            return false;
        }
    }

    /** Returns the first of two free ports in a row. */
    public static int freePort() {
        return Loopback.freePorts(2, new Random().ints(100, 20_000, 20_999));
    }
}
