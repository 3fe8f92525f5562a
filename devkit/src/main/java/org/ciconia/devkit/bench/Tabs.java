package org.ciconia.devkit.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.entity.UrlEncodedFormEntity;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.io.entity.EntityUtils;
import org.apache.hc.core5.http.message.BasicNameValuePair;
import org.apache.hc.core5.io.CloseMode;
import org.ciconia.identity.problem.Refusal;
import org.jspecify.annotations.Nullable;

/** The HTTP of many browsers at one broker, over connections that stay open, as behind a web tier. */
public final class Tabs implements AutoCloseable {
    private static final int MOST_CONNECTIONS = 1000;
    private static final int MOST_REDIRECTS = 8;

    private final Broker broker;
    private final CloseableHttpClient client = HttpClients.custom()
            .setConnectionManager(PoolingHttpClientConnectionManagerBuilder.create()
                    .setMaxConnPerRoute(MOST_CONNECTIONS)
                    .setMaxConnTotal(MOST_CONNECTIONS)
                    .setDefaultConnectionConfig(ConnectionConfig.custom()
                            .setSocketTimeout(30, TimeUnit.SECONDS)
                            .build())
                    .build())
            .disableCookieManagement()
            .disableRedirectHandling()
            .disableAutomaticRetries()
            .disableContentCompression()
            .build();

    /** The broker answered with an error page. */
    public static final class Declined extends RuntimeException {
        private static final long serialVersionUID = 1L;
        private final int status;

        Declined(int status, String page) {
            super(
                    "status " + status + ": "
                            + Refusal.oneLine(page.replaceAll("(?s)<script.*?</script>|<[^>]*>", " ")
                                    .replaceAll("\\s+", " ")),
                    null,
                    false,
                    false);
            this.status = status;
        }

        public int status() {
            return status;
        }
    }

    private record Reply(int status, @Nullable String location, String page) {}

    Tabs(Broker broker) {
        this.broker = broker;
    }

    /** Returns the first redirect that leaves this machine, which is not followed, or else the last page. */
    String follow(String url, @Nullable Map<String, String> form, Map<String, String> cookies) {
        Reply reply = send(url, form, cookies);
        for (int redirects = 0; reply.location() != null && redirects < MOST_REDIRECTS; redirects++) {
            if (!broker.local(reply.location()).startsWith("http://127.0.0.1:")) {
                return reply.location();
            }
            reply = send(reply.location(), null, cookies);
        }
        if (reply.status() != 200) {
            throw new Declined(reply.status(), reply.page());
        }
        return reply.page();
    }

    private Reply send(String url, @Nullable Map<String, String> form, Map<String, String> cookies) {
        ClassicHttpRequest request = new org.apache.hc.core5.http.message.BasicClassicHttpRequest(
                form == null ? "GET" : "POST", URI.create(broker.local(url)));
        if (form != null) {
            request.setEntity(new UrlEncodedFormEntity(
                    form.entrySet().stream()
                            .map(field -> new BasicNameValuePair(field.getKey(), field.getValue()))
                            .toList(),
                    UTF_8));
        }
        if (!cookies.isEmpty()) {
            request.setHeader(
                    "Cookie", cookies.entrySet().stream().map(Object::toString).collect(Collectors.joining("; ")));
        }
        try {
            return client.execute(request, response -> {
                for (Header header : response.getHeaders("Set-Cookie")) {
                    String[] pair = header.getValue().split(";", 2)[0].split("=", 2);
                    cookies.compute(pair[0], (name, old) -> pair[1].isEmpty() ? null : pair[1]);
                }
                Header location = response.getFirstHeader("Location");
                return new Reply(
                        response.getCode(),
                        location == null ? null : location.getValue(),
                        response.getEntity() == null ? "" : EntityUtils.toString(response.getEntity(), UTF_8));
            });
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        client.close(CloseMode.GRACEFUL);
    }
}
