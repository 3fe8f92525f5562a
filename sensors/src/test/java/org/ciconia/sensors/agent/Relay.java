package org.ciconia.sensors.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.ciconia.sensors.DeviceServer;

/** Stands between the agent and the server. It can fail, lose receipts, and tell a time of the test's choice. */
final class Relay implements AutoCloseable {
    enum State {
        UP,
        DOWN,
        LOSING_RECEIPTS
    }

    volatile State state = State.UP;
    final AtomicInteger lostSummaries = new AtomicInteger();
    private final HttpServer http;

    Relay(DeviceServer server, Supplier<Instant> time) throws IOException {
        http = HttpServer.create(new InetSocketAddress("::1", 0), 0);
        http.createContext("/", exchange -> {
            try (exchange) {
                State now = state;
                String report = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
                if (now == State.DOWN) {
                    return;
                }
                String key =
                        exchange.getRequestHeaders().getFirst("Authorization").replace("Bearer ", "");
                DeviceServer.Answer answer =
                        server.send("POST", exchange.getRequestURI().getPath(), key, "application/json", report);
                if (now == State.LOSING_RECEIPTS) {
                    lostSummaries.addAndGet(answer.json().path("summaries").size());
                    exchange.sendResponseHeaders(502, -1);
                    return;
                }
                byte[] body = answer.json()
                        .asObject()
                        .put("time", time.get().toString())
                        .toString()
                        .getBytes(UTF_8);
                exchange.sendResponseHeaders(answer.status(), body.length);
                exchange.getResponseBody().write(body);
            }
        });
        http.start();
    }

    String url() {
        return "http://[::1]:" + http.getAddress().getPort();
    }

    @Override
    public void close() {
        http.stop(0);
    }
}
