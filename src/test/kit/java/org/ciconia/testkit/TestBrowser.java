package org.ciconia.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jsoup.Jsoup;

/** One citizen's browser at an {@link EmbeddedServer}. It contacts no other server: a request to a partner is handed to the test. */
public final class TestBrowser {
    private static final HttpClient CLIENT =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private static final int MOST_REQUESTS = 12;

    private final Map<String, String> cookies = new ConcurrentHashMap<>();
    private final EmbeddedServer server;

    public TestBrowser(EmbeddedServer server) {
        this.server = server;
    }

    public Map<String, String> cookies() {
        return cookies;
    }

    public BrowserPage get(String path) {
        return open(BrowserRequest.get(server.url() + path));
    }

    public BrowserPage open(BrowserRequest request) {
        assertThat(request.url().toString()).startsWith(server.url() + "/");
        HttpRequest.Builder http = HttpRequest.newBuilder(request.url());
        if (!cookies.isEmpty()) {
            http.header(
                    "Cookie", cookies.entrySet().stream().map(String::valueOf).collect(Collectors.joining("; ")));
        }
        if (request.form() != null) {
            http.header("Content-Type", "application/x-www-form-urlencoded")
                    .POST(HttpRequest.BodyPublishers.ofString(request.form().stream()
                            .map(field -> field.getKey() + "=" + URLEncoder.encode(field.getValue(), UTF_8))
                            .collect(Collectors.joining("&"))));
        }
        HttpResponse<String> response = CLIENT.sendAsync(http.build(), HttpResponse.BodyHandlers.ofString())
                .join();
        response.headers().allValues("Set-Cookie").stream()
                .map(cookie -> cookie.split("[=;]", 3))
                .forEach(parts -> cookies.put(parts[0], parts[1]));
        return new BrowserPage(
                response.statusCode(),
                response.headers()
                        .firstValue("Location")
                        .map(request.url()::resolve)
                        .orElse(null),
                Jsoup.parse(response.body(), request.url().toString()));
    }

    /** Takes the way forward on every page, and returns the first request to another server without making it. */
    public BrowserRequest untilItLeaves(BrowserRequest first) {
        return walk(first, url -> !url.startsWith(server.url() + "/"));
    }

    /** Takes the way forward on every page, and returns the first request to this path without making it. */
    public BrowserRequest before(String path, BrowserRequest first) {
        return walk(first, url -> url.startsWith(server.url() + path));
    }

    /**
     * Requires that the server answers with a 4xx page or a SAML failure, and that its log names the check under the reference.
     * A sender is not told which cryptographic check failed.
     */
    public BrowserPage assertRefused(BrowserRequest request, String code) {
        BrowserPage page = open(request);
        if (page.status() == 200) {
            assertThat(Message.in(page.next()).statusCodes()).isNotEmpty().doesNotContain("Success");
        } else {
            assertThat(page.status()).isBetween(400, 499);
        }
        boolean hidden = code.matches(
                "signature-.*|algorithm-not-allowed|response-unsigned|decryption-failed|assertion-unreadable");
        String logged = server.logged(page.reference());
        assertThat(page.problem()).as(logged).isEqualTo(hidden ? "message-not-trusted" : code);
        assertThat(logged).contains(code + ": expected");
        return page;
    }

    private BrowserRequest walk(BrowserRequest first, Predicate<String> halts) {
        BrowserRequest request = first;
        for (int made = 0; !halts.test(request.url().toString()); made++) {
            assertThat(made).as("requests in one login").isLessThan(MOST_REQUESTS);
            request = open(request).next();
        }
        return request;
    }
}
