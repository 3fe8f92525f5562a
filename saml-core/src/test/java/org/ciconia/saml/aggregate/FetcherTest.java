package org.ciconia.saml.aggregate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.security.KeyStore;
import java.security.cert.X509Certificate;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import org.apache.hc.core5.ssl.SSLContexts;
import org.ciconia.fetch.AddressRule;
import org.ciconia.fetch.Fetcher;
import org.ciconia.fetch.Network;
import org.ciconia.fetch.Spool;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.identity.crypto.KeyMaker;
import org.ciconia.identity.problem.Finding;
import org.ciconia.saml.inspect.Reachability;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Fetches only from servers that the test starts on loopback. */
class FetcherTest {
    private static final AddressRule LOOPBACK = AddressRule.allowing(List.of("127.0.0.1"));
    private static final InetSocketAddress ANY_PORT = new InetSocketAddress("127.0.0.1", 0);
    private static final Duration PATIENCE = Duration.ofSeconds(20);

    private final List<String> asked = new CopyOnWriteArrayList<>();
    private final Fetcher fetcher = new Fetcher(new Network(LOOPBACK, null, List.of(), PATIENCE));
    private HttpServer server;
    private String url;

    @BeforeEach
    void start() throws IOException {
        server = serving(HttpServer.create(ANY_PORT, 0));
        url = "http://127.0.0.1:" + server.getAddress().getPort();
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    @Test
    void followsThreeRedirectsAndNoMore() throws IOException {
        assertThat(fetcher.get(URI.create(url + "/hops/3"), 8 << 20))
                .asString(UTF_8)
                .isEqualTo("metadata");
        assertThatThrownBy(() -> fetcher.get(URI.create(url + "/hops/4"), 8 << 20))
                .hasMessageContaining("redirects more than 3 times");
    }

    @Test
    void anAddressThatIsNotAllowedIsNotContacted() {
        assertThatThrownBy(() -> new Fetcher(new Network(AddressRule.allowing(List.of()), null, List.of(), PATIENCE))
                        .get(URI.create(url), 8 << 20))
                .hasMessageContaining("127.0.0.1 is not a public address");
        assertThat(asked).isEmpty();
        assertThatThrownBy(() -> fetcher.get(URI.create(url + "/to-ipv6"), 8 << 20))
                .hasMessageContaining("is not a public address");
    }

    @Test
    void isBoundedInSizeAndTime() {
        assertThatThrownBy(() -> fetcher.get(URI.create(url + "/large"), 8 << 20))
                .hasMessageContaining("larger than 8 MiB");
        assertThatThrownBy(() -> fetcher.download(url + "/huge", new Spool(256 << 20)))
                .hasMessageContaining("larger than 256 MiB");
        assertThatThrownBy(() -> new Fetcher(new Network(LOOPBACK, null, List.of(), Duration.ofSeconds(1)))
                        .get(URI.create(url + "/drip"), 8 << 20))
                .hasMessageContaining("it took over 1 s");
    }

    @Test
    void goesThroughAProxy() throws IOException {
        assertThat(new Fetcher(new Network(LOOPBACK, URI.create(url), List.of(), PATIENCE))
                        .get(URI.create("http://127.0.0.1:9/behind"), 8 << 20))
                .isNotEmpty();
        assertThat(asked).containsExactly("http://127.0.0.1:9/behind");
    }

    @Test
    void trustsAPrivateAuthorityOnlyWhenTold() throws Exception {
        Credential key = new KeyMaker(Clock.systemUTC()).forTls("mock", List.of("127.0.0.1"));
        KeyStore store = KeyStore.getInstance("PKCS12");
        store.load(null, null);
        store.setKeyEntry("key", key.key(), new char[0], key.chain().toArray(X509Certificate[]::new));
        HttpsServer secure = HttpsServer.create(ANY_PORT, 0);
        secure.setHttpsConfigurator(new HttpsConfigurator(
                SSLContexts.custom().loadKeyMaterial(store, new char[0]).build()));
        String secureUrl = "https://127.0.0.1:" + serving(secure).getAddress().getPort();
        Network trusting = new Network(LOOPBACK, null, key.chain(), PATIENCE);
        try {
            assertThat(new Fetcher(trusting).get(URI.create(secureUrl), 8 << 20))
                    .isNotEmpty();
            assertThatThrownBy(() -> fetcher.get(URI.create(secureUrl), 8 << 20))
                    .hasMessageContaining("certification path");
            assertThatThrownBy(() -> new Fetcher(trusting).get(URI.create(secureUrl + "/to-ipv6"), 8 << 20))
                    .hasMessageContaining("from https to http");
            assertThat(new Reachability(trusting).of(List.of(secureUrl)).findings())
                    .extracting(Finding::code)
                    .containsExactly("ipv6-missing");
            assertThat(new Reachability(fetcher.network())
                            .of(List.of(secureUrl))
                            .findings())
                    .extracting(Finding::code)
                    .containsExactly("ipv6-missing", "tls-failed");
        } finally {
            secure.stop(0);
        }
    }

    private HttpServer serving(HttpServer mock) {
        mock.createContext("/", this::answer);
        mock.start();
        return mock;
    }

    private void answer(HttpExchange call) throws IOException {
        try (call) {
            asked.add(call.getRequestURI().toString());
            String path = call.getRequestURI().getPath();
            if (path.matches("/hops/[1-9]|/to-ipv6")) {
                call.getResponseHeaders()
                        .add(
                                "Location",
                                path.equals("/to-ipv6")
                                        ? url.replace("127.0.0.1", "[::1]")
                                        : String.valueOf(Integer.parseInt(path.substring(6)) - 1));
                call.sendResponseHeaders(302, -1);
                return;
            }
            call.sendResponseHeaders(200, path.equals("/huge") ? 257 << 20 : 0);
            call.getResponseBody().write(path.equals("/large") ? new byte[9 << 20] : "metadata".getBytes(UTF_8));
            for (int drop = 0; path.equals("/drip") && drop < 30; drop++) {
                call.getResponseBody().write(' ');
                call.getResponseBody().flush();
                LockSupport.parkNanos(100_000_000);
            }
        }
    }
}
