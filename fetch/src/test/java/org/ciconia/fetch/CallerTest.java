package org.ciconia.fetch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CallerTest {
    private final AtomicInteger calls = new AtomicInteger();
    private HttpServer server;
    private URI url;

    /** It never finishes its answer, and never falls silent either. */
    @BeforeEach
    void start() throws IOException {
        server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        server.createContext("/", exchange -> {
            calls.incrementAndGet();
            exchange.sendResponseHeaders(200, 0);
            while (true) {
                exchange.getResponseBody().write(' ');
                exchange.getResponseBody().flush();
                LockSupport.parkNanos(10_000_000);
            }
        });
        server.start();
        url = URI.create("http://127.0.0.1:" + server.getAddress().getPort());
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    @ParameterizedTest
    @CsvSource({"10000, it took over 1 s", "5, its answer is larger than 5 bytes"})
    @Timeout(10)
    void anEndlessAnswerIsGivenUp(int mostBytes, String why) {
        try (Caller caller = new Caller(
                new Network(AddressRule.allowing(List.of("127.0.0.1")), null, List.of(), Duration.ofSeconds(1)),
                mostBytes)) {
            assertThatThrownBy(() -> caller.get(url, Map.of())).hasMessage(why);
        }
    }

    @Test
    void anAddressThatIsNotAllowedIsNotCalled() {
        try (Caller caller =
                new Caller(new Network(AddressRule.allowing(List.of()), null, List.of(), Duration.ofSeconds(1)), 5)) {
            assertThatThrownBy(() -> caller.post(url, Map.of(), "a=b"))
                    .hasMessageContaining("127.0.0.1 is not a public address");
        }
        assertThat(calls).hasValue(0);
    }
}
