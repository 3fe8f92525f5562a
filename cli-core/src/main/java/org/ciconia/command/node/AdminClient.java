package org.ciconia.command.node;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URLEncoder;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.io.entity.EntityUtils;
import org.apache.hc.core5.http.io.entity.InputStreamEntity;
import org.apache.hc.core5.http.io.support.ClassicRequestBuilder;
import org.ciconia.command.Terminal;
import org.ciconia.common.CommandFailure;
import org.ciconia.fetch.AddressRule;
import org.ciconia.fetch.ByteSource;
import org.ciconia.fetch.Network;
import org.ciconia.fetch.Spool;
import org.ciconia.identity.model.WebUrls;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A server's admin API. */
public final class AdminClient {
    /** This is longer than the server may take to fetch a party's two metadata documents. */
    private static final Duration PATIENCE = Duration.ofMinutes(12);

    private static final int MOST_BODY_BYTES = ByteSource.MOST_BYTES / 2 * 3;

    private final String url;
    private final String token;
    private final Network network;
    private final Consumer<Refused> confirmation;

    /** The server refused the call, and its answer says why. */
    public static final class Refused extends RuntimeException {
        private static final long serialVersionUID = 1L;
        private final JsonNode answer;

        Refused(JsonNode answer) {
            super(answer.path("message").asString());
            this.answer = answer;
        }

        public JsonNode answer() {
            return answer;
        }

        public List<String> lines() {
            return Stream.concat(Stream.of(Terminal.text(answer.path("message"))), Terminal.findings(answer).stream())
                    .toList();
        }
    }

    public AdminClient(String url, String token, List<X509Certificate> authorities) {
        this(url, token, new Network(AddressRule.ANY, null, authorities, PATIENCE), refused -> {
            throw refused;
        });
    }

    private AdminClient(String url, String token, Network network, Consumer<Refused> confirmation) {
        this.confirmation = confirmation;
        this.url = url;
        this.token = token;
        this.network = network;
    }

    public AdminClient waitingUpTo(Duration patience) {
        return new AdminClient(
                url, token, new Network(AddressRule.ANY, null, network.authorities(), patience), confirmation);
    }

    /** @param asking gets the consequence of a step that cannot be undone, and returns only if the operator agrees */
    public AdminClient confirming(Consumer<String> asking) {
        return new AdminClient(url, token, network, refused -> asking.accept(String.join("\n", refused.lines())));
    }

    public static String party(String name) {
        return "/api/parties/" + escaped(name);
    }

    public static String escaped(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }

    public JsonNode call(String method, String path) {
        return parsed(confirmed(path, target -> send(ClassicRequestBuilder.create(method), target)));
    }

    /** The server refuses it unless the party is still at this version. */
    public JsonNode call(String method, String path, int version) {
        return parsed(confirmed(
                path,
                target -> send(
                        ClassicRequestBuilder.create(method).setHeader("If-Match", "\"" + version + "\""), target)));
    }

    public JsonNode post(String path, Object body) {
        return parsed(send(ClassicRequestBuilder.post(), path, body));
    }

    public JsonNode patch(String path, int version, Object body) {
        return parsed(send(ClassicRequestBuilder.patch().setHeader("If-Match", "\"" + version + "\""), path, body));
    }

    public String text(String path) {
        return send(ClassicRequestBuilder.get(), path);
    }

    /** The body is spooled first, because the server needs its length and it may be larger than the heap. */
    private String send(ClassicRequestBuilder request, String path, Object body) {
        try (Spool json = new Spool(MOST_BODY_BYTES)) {
            JsonMapper.shared()
                    .writer()
                    .without(StreamWriteFeature.AUTO_CLOSE_TARGET)
                    .writeValue(json, body);
            return confirmed(path, target -> {
                try {
                    return send(
                            request.setEntity(new InputStreamEntity(
                                    json.source().open(), json.size(), ContentType.APPLICATION_JSON)),
                            target);
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            });
        } catch (IOException | JacksonException e) {
            Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
            throw cause instanceof CommandFailure failure
                    ? failure
                    : new CommandFailure("cannot write the request: " + cause.getMessage() + ".", e);
        }
    }

    private String send(ClassicRequestBuilder request, String path) {
        request.setUri(url + path).setHeader("Authorization", "Bearer " + token);
        try (CloseableHttpClient client = network.client(Network::resolve)) {
            return client.execute(request.build(), response -> {
                String body = response.getEntity() == null ? "" : EntityUtils.toString(response.getEntity(), UTF_8);
                if (response.getCode() < 300) {
                    return body;
                }
                throw body.startsWith("{")
                        ? new Refused(parsed(body))
                        : new CommandFailure(url + " answered " + response.getCode() + ". Is that an admin port?");
            });
        } catch (IOException e) {
            throw new CommandFailure("cannot reach " + url + ": " + e.getMessage(), e);
        }
    }

    private String confirmed(String path, UnaryOperator<String> sending) {
        try {
            return sending.apply(path);
        } catch (Refused refused) {
            if (!refused.answer().path("error").asString().equals("confirmation-needed")) {
                throw refused;
            }
            confirmation.accept(refused);
            return sending.apply(WebUrls.withQuery(path, "confirm=true"));
        }
    }

    private JsonNode parsed(String body) {
        try {
            return JsonMapper.shared().readTree(body);
        } catch (JacksonException e) {
            throw new CommandFailure(url + " did not answer in JSON. Is that an admin port?", e);
        }
    }
}
