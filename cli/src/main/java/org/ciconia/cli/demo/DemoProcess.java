package org.ciconia.cli.demo;

import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.net.URLConnection;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;

/**
 * One process of the demo.
 *
 * @param startedAt in milliseconds since 1970; with the folder, it tells our process from a later one with the same pid
 */
public record DemoProcess(String name, long pid, long startedAt, String folder, String url, String adminUrl) {
    private static final int TIMEOUT_MILLIS = 3000;

    static DemoProcess of(String name, Process process, Path folder, String url, String adminUrl) {
        long startedAt =
                process.info().startInstant().map(Instant::toEpochMilli).orElse(0L);
        return new DemoProcess(name, process.pid(), startedAt, folder.toString(), url, adminUrl);
    }

    Optional<ProcessHandle> handle() {
        return ProcessHandle.of(pid).filter(handle -> isOurs(handle.info()));
    }

    boolean isAlive() {
        return handle().isPresent();
    }

    boolean isHealthy() {
        try {
            URLConnection health = URI.create(adminUrl + "/health").toURL().openConnection(Proxy.NO_PROXY);
            health.setConnectTimeout(TIMEOUT_MILLIS);
            health.setReadTimeout(TIMEOUT_MILLIS);
            return ((HttpURLConnection) health).getResponseCode() == HttpURLConnection.HTTP_OK;
        } catch (IOException e) {
            return false;
        }
    }

    /** The start time shifts when the clock is set, and Windows hides arguments, so either sign will do. */
    private boolean isOurs(ProcessHandle.Info info) {
        boolean exited = info.command().isEmpty();
        return !exited
                && (info.startInstant()
                                .filter(start -> start.toEpochMilli() == startedAt)
                                .isPresent()
                        || info.commandLine()
                                .filter(line -> line.contains(folder))
                                .isPresent());
    }
}
