package org.ciconia.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.ciconia.identity.crypto.SecretFiles;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Calls a server's admin port with the JDK's own HTTP client. */
public class AdminApi {
    private static final HttpClient CLIENT =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private final String url;
    private final Path tokenFile;

    public record Reply(int status, String body) {
        public JsonNode json() {
            return JsonMapper.shared().readTree(body);
        }

        public JsonNode ok() {
            assertThat(status).as(body).isBetween(200, 299);
            return json();
        }

        public List<String> errors() {
            return json().path("findings")
                    .valueStream()
                    .filter(finding -> finding.get("severity").asString().equals("error"))
                    .map(finding -> finding.get("code").asString())
                    .toList();
        }
    }

    public AdminApi(String url, Path tokenFile) {
        this.url = url;
        this.tokenFile = tokenFile;
    }

    public String url() {
        return url;
    }

    public String token() {
        return SecretFiles.read(tokenFile);
    }

    public JsonNode get(String path) {
        return call("GET", path, null).ok();
    }

    public Reply call(String method, String path, Object body, String... headers) {
        return send(
                method,
                url() + path,
                body,
                Stream.concat(Stream.of("Authorization", "Bearer " + token()), Stream.of(headers))
                        .toArray(String[]::new));
    }

    /** @param more settings, as name and value in turn */
    public Reply add(String kind, String name, Object metadata, Object... more) {
        Map<Object, Object> definition = new HashMap<>(Map.of("kind", kind, "name", name, "metadata", metadata));
        for (int i = 0; i < more.length; i += 2) {
            definition.put(more[i], more[i + 1]);
        }
        return call("POST", "/api/parties", definition);
    }

    public Reply change(String name, Map<String, ?> change) {
        return call(
                "PATCH",
                "/api/parties/" + name,
                change,
                "If-Match",
                get("/api/parties/" + name).get("version").asString());
    }

    /** Removes every party that a test has added. */
    public void reset() {
        call("POST", "/api/apply?prune=true", List.of()).ok();
    }

    public static Reply send(String method, String url, Object body, String... headers) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(url))
                .header("Content-Type", "application/json")
                .method(
                        method,
                        body == null
                                ? HttpRequest.BodyPublishers.noBody()
                                : HttpRequest.BodyPublishers.ofString(
                                        body instanceof String text
                                                ? text
                                                : JsonMapper.shared().writeValueAsString(body)));
        for (int i = 0; i < headers.length; i += 2) {
            request.setHeader(headers[i], headers[i + 1]);
        }
        HttpResponse<String> response = CLIENT.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .join();
        return new Reply(response.statusCode(), response.body());
    }
}
