package org.ciconia.node.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ciconia.identity.crypto.Certificates;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.identity.crypto.KeyMaker;
import org.ciconia.identity.crypto.SecretFiles;
import org.ciconia.node.NodeApplication;
import org.ciconia.web.WebCore;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A German node in the test's own JVM, shared by all tests. Each test registers the parties that it needs. */
public final class TestNode {
    /** Every partner signs with this key, and it is Greece's trust anchor too. */
    public static final Credential PARTNER = new KeyMaker(Clock.systemUTC()).onCurve("partner");

    public static final String STUDENT_NUMBER = "https://example.org/attributes/studentNumber";
    static final HttpClient CLIENT =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private static final int PORT = freePort();
    private static final int ADMIN_PORT = freePort();
    public static final String URL = "http://127.0.0.1:" + PORT;
    private static org.springframework.context.ApplicationContext context;
    private static final Path FOLDER = start();

    private TestNode() {}

    /** @param settings name and value in turn */
    public static HttpResponse<String> add(String kind, String name, String metadata, Object... settings) {
        return call("POST", "/api/parties", definition(kind, name, metadata, settings));
    }

    public static Map<Object, Object> definition(String kind, String name, String metadata, Object... settings) {
        Map<Object, Object> definition =
                new HashMap<>(Map.of("kind", kind, "name", name, "metadata", metadata, "enabled", true));
        for (int i = 0; i < settings.length; i += 2) {
            definition.put(settings[i], settings[i + 1]);
        }
        return definition;
    }

    public static HttpResponse<String> change(String name, Map<String, ?> change) {
        String version = JsonMapper.shared()
                .readTree(call("GET", "/api/parties/" + name, "").body())
                .get("version")
                .asString();
        return send(admin("PATCH", "/api/parties/" + name, change).header("If-Match", version));
    }

    public static HttpResponse<String> call(String method, String path, Object body) {
        return send(admin(method, path, body));
    }

    public static void ok(HttpResponse<String> response) {
        assertThat(response.statusCode()).as(response.body()).isBetween(200, 299);
    }

    /** Removes every party. */
    public static void reset() {
        ok(call("POST", "/api/apply?prune=true", List.of()));
    }

    /** What the operator finds under a reference. */
    public static String logged(String reference) {
        return read(FOLDER.resolve("log"))
                .lines()
                .filter(line -> line.contains(reference))
                .collect(Collectors.joining("\n"));
    }

    public static <T> T bean(Class<T> type) {
        return context.getBean(type);
    }

    public static Path file(String name) {
        return FOLDER.resolve(name);
    }

    public static JsonNode get(String path) {
        return JsonMapper.shared().readTree(call("GET", path, "").body());
    }

    public static HttpResponse<String> callWith(String token, String method, String path, Object body) {
        return send(admin(method, path, body).setHeader("Authorization", "Bearer " + token));
    }

    public static HttpRequest.Builder toAdminPort(String path) {
        return HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + ADMIN_PORT + path));
    }

    /** Waits for what the node does by itself. No test asserts how soon. */
    public static void soon(BooleanSupplier condition) {
        for (int i = 0; i < 600 && !condition.getAsBoolean(); i++) {
            java.util.concurrent.locks.LockSupport.parkNanos(100_000_000);
        }
        assertThat(condition.getAsBoolean()).isTrue();
    }

    /** The event, party and outcome of each audit record since then. */
    public static List<String> trailSince(Instant start) {
        return get("/api/audit?from=" + start)
                .valueStream()
                .map(one -> String.join(
                        " ",
                        one.get("event").asString(),
                        one.get("party").asString(),
                        one.get("outcome").asString()))
                .toList();
    }

    public static HttpResponse<String> send(HttpRequest.Builder request) {
        return CLIENT.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .join();
    }

    private static HttpRequest.Builder admin(String method, String path, Object body) {
        return toAdminPort(path)
                .header(
                        "Authorization",
                        "Bearer " + read(FOLDER.resolve("admin.token")).strip())
                .header("Content-Type", "application/json")
                .method(
                        method,
                        HttpRequest.BodyPublishers.ofString(JsonMapper.shared().writeValueAsString(body)));
    }

    private static Path start() {
        try {
            Path folder = Files.createTempDirectory(Path.of("target").toAbsolutePath(), "node");
            KeyMaker maker = new KeyMaker(Clock.systemUTC());
            Stream.of("signing", "encryption", "metadata")
                    .forEach(purpose -> maker.onCurve(purpose).write(folder.resolve(purpose + ".pem")));
            Stream.of("identifier.secret", "audit.secret").map(folder::resolve).forEach(SecretFiles::createIfAbsent);
            Files.writeString(folder.resolve("EL.pem"), Certificates.pem(PARTNER.certificate()));
            Path settings = Files.writeString(
                    folder.resolve("settings.yml"),
                    """
                    ciconia:
                      name: node
                      display-name: Test node
                      country: DE
                      demo: true
                      public-url: %s
                      database: 'DIR/node.db'
                      identifier-secret: 'DIR/identifier.secret'
                      audit.secret: 'DIR/audit.secret'
                      keys: {signing: ['DIR/signing.pem'], encryption: ['DIR/encryption.pem'], metadata: 'DIR/metadata.pem'}
                      trust.folder: 'DIR/'
                      fetch.allow: 127.0.0.1
                      listen: {addresses: 127.0.0.1, admin-addresses: 127.0.0.1, port: %d, admin-port: %d, admin-token: 'DIR/admin.token'}
                      national-attributes:
                        - {name: studentNumber, uri: '%s', labels: {en: Student number, de: Matrikelnummer}}
                    logging: {file.name: 'DIR/log', threshold.console: ERROR}
                    """.formatted(URL, PORT, ADMIN_PORT, STUDENT_NUMBER).replace("DIR/", folder + "/"));
            context = WebCore.run(
                    NodeApplication.class,
                    new String[] {"--spring.config.location=" + settings.toUri()},
                    WebCore.MANAGED);
            return folder;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String read(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static int freePort() {
        try (ServerSocket socket = new ServerSocket(0)) {
            return socket.getLocalPort();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
