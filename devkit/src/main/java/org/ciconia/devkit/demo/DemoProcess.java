package org.ciconia.devkit.demo;

import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.Socket;
import java.net.URI;
import java.net.URLConnection;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;

/**
 * One process of the demo.
 *
 * @param startedAt in milliseconds since 1970; with the folder, it tells our process from a later one with the same pid
 * @param healthUrl answers with status 200, or under the scheme tcp accepts a connection
 */
public record DemoProcess(String name, long pid, long startedAt, String folder, String url, String healthUrl) {
    static final String HEALTH = "/health";

    private static final int TIMEOUT_MILLIS = 3000;

    static DemoProcess of(String name, Process process, Path folder, String url, String healthUrl) {
        long startedAt =
                process.info().startInstant().map(Instant::toEpochMilli).orElse(0L);
        return new DemoProcess(name, process.pid(), startedAt, folder.toString(), url, healthUrl);
    }

    Optional<String> adminUrl() {
        return Optional.of(healthUrl)
                .filter(health -> health.endsWith(HEALTH))
                .map(health -> health.replace(HEALTH, ""));
    }

    Optional<ProcessHandle> handle() {
        return ProcessHandle.of(pid).filter(handle -> isOurs(handle.info()));
    }

    boolean isAlive() {
        return handle().isPresent();
    }

    boolean isHealthy() {
        URI uri = URI.create(healthUrl);
        try {
            if (uri.getScheme().equals("tcp")) {
                try (Socket socket = new Socket(uri.getHost(), uri.getPort())) {
                    return socket.isConnected();
                }
            }
            URLConnection health = uri.toURL().openConnection(Proxy.NO_PROXY);
            health.setConnectTimeout(TIMEOUT_MILLIS);
            health.setReadTimeout(TIMEOUT_MILLIS);
            return ((HttpURLConnection) health).getResponseCode() == HttpURLConnection.HTTP_OK;
        } catch (IOException e) {
            return false;
        }
    }

    /** Either the start time or the arguments will do: setting the clock shifts the one, and Windows hides the other. */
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
