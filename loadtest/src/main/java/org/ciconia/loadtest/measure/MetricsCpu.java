package org.ciconia.loadtest.measure;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.OptionalDouble;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ciconia.common.CommandFailure;
import org.jspecify.annotations.Nullable;

/** Reads the CPU time of any server from the counter in its Prometheus metrics. */
public record MetricsCpu(String name, URI url, @Nullable Path tokenFile) implements CpuMeter {
    private static final Pattern COUNTER =
            Pattern.compile("(?m)^process_cpu_(time_ns|seconds)_total(?:\\{.*})? ([\\d.eE+]+)");
    private static final int TIMEOUT_MILLIS = 3000;

    public void requireReadable() {
        try {
            read();
        } catch (IOException e) {
            throw new CommandFailure(
                    "cannot read the metrics of " + name + " (is knee.token right?): " + e.getMessage() + ".", e);
        }
    }

    @Override
    public OptionalDouble seconds() {
        try {
            return OptionalDouble.of(read());
        } catch (IOException e) {
            return OptionalDouble.empty();
        }
    }

    private double read() throws IOException {
        HttpURLConnection connection = (HttpURLConnection) url.toURL().openConnection(Proxy.NO_PROXY);
        connection.setInstanceFollowRedirects(false);
        connection.setConnectTimeout(TIMEOUT_MILLIS);
        connection.setReadTimeout(TIMEOUT_MILLIS);
        if (tokenFile != null) {
            String token = Files.readString(tokenFile).strip();
            if (token.lines().count() != 1) {
                throw new IOException(tokenFile + " must hold one line");
            }
            connection.setRequestProperty("Authorization", "Bearer " + token);
        }
        try (InputStream in = connection.getInputStream()) {
            Matcher counter = COUNTER.matcher(new String(in.readAllBytes(), UTF_8));
            if (!counter.find()) {
                throw new IOException("they hold neither process_cpu_time_ns_total nor process_cpu_seconds_total");
            }
            return Double.parseDouble(counter.group(2)) / (counter.group(1).equals("time_ns") ? 1e9 : 1);
        }
    }
}
