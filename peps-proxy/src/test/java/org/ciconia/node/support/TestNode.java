package org.ciconia.node.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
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
import org.ciconia.testkit.Await;
import org.ciconia.testkit.EmbeddedServer;
import org.ciconia.testkit.HandmadeWallet;
import org.ciconia.testkit.TestKeys;
import org.ciconia.web.WebCore;
import org.junit.platform.commons.support.ReflectionSupport;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A German node in the test's own JVM, shared by all tests. Each test registers the parties that it needs. */
public final class TestNode {
    /** Every partner signs with this key, and it is Greece's trust anchor too. */
    public static final Credential PARTNER = new KeyMaker(Clock.systemUTC()).onCurve("partner");

    public static final Credential SIGNING_KEY = new KeyMaker(Clock.systemUTC()).onCurve("signing");

    public static final String STUDENT_NUMBER = "https://example.org/attributes/studentNumber";
    static final HttpClient CLIENT =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private static org.springframework.context.ApplicationContext context;
    public static final EmbeddedServer SERVER =
            prepare().start("node", arguments -> context = WebCore.run(NodeApplication.class, arguments), settings());
    public static final String URL = SERVER.url();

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

    /** Removes every party, and begins a new minute for the log, which writes only so many refusals a minute in full. */
    public static void reset() {
        Object log = context.getBean("refusalLog");
        ReflectionSupport.invokeMethod(
                ReflectionSupport.findMethod(log.getClass(), "endMinute").orElseThrow(), log);
        ok(call("POST", "/api/apply?prune=true", List.of()));
    }

    /** Every column and value in every table. Bytes are read as text, so that anything in them that is not sealed shows. */
    public static String stored() {
        JdbcClient db = bean(JdbcClient.class);
        return db.sql("SELECT name FROM sqlite_master WHERE type = 'table'").query(String.class).list().stream()
                .flatMap(table -> db.sql("SELECT * FROM " + table).query().listOfRows().stream())
                .flatMap(row -> row.entrySet().stream())
                .map(cell -> cell.getKey() + "="
                        + (cell.getValue() instanceof byte[] bytes
                                ? new String(bytes, StandardCharsets.UTF_8)
                                : cell.getValue()))
                .collect(Collectors.joining("\n"));
    }

    /** What the operator finds under a reference. */
    public static String logged(String reference) {
        return SERVER.logged(reference);
    }

    public static Path file(String name) {
        return SERVER.file(name);
    }

    /** Waits for what the node does by itself. */
    public static void soon(BooleanSupplier condition) {
        Await.until("the node has done it", condition);
    }

    /** Starts another node in a prepared folder. The lines are further settings under {@code ciconia}. */
    public static EmbeddedServer startAnother(EmbeddedServer prepared, String... lines) {
        return prepared.start(
                "node",
                NodeApplication::main,
                settings() + Stream.of(lines).map(line -> "  " + line + "\n").collect(Collectors.joining()));
    }

    /** A folder with a node's keys and secrets. */
    public static EmbeddedServer prepare() {
        EmbeddedServer server = new EmbeddedServer();
        SIGNING_KEY.write(server.file("signing.pem"));
        Stream.of("encryption", "metadata")
                .forEach(purpose ->
                        new KeyMaker(Clock.systemUTC()).onCurve(purpose).write(server.file(purpose + ".pem")));
        HandmadeWallet.accessKey(Clock.systemUTC()).write(server.file("access.pem"));
        TestKeys.rsa("encryption").write(server.file("encryption-rsa.pem"));
        Stream.of("identifier.secret", "audit.secret").map(server::file).forEach(SecretFiles::createIfAbsent);
        server.write("EL.pem", Certificates.pem(PARTNER.certificate()));
        return server;
    }

    public static <T> T bean(Class<T> type) {
        return context.getBean(type);
    }

    public static JsonNode get(String path) {
        return JsonMapper.shared().readTree(call("GET", path, "").body());
    }

    public static HttpResponse<String> callWith(String token, String method, String path, Object body) {
        return send(admin(method, path, body).setHeader("Authorization", "Bearer " + token));
    }

    public static HttpRequest.Builder toAdminPort(String path) {
        return HttpRequest.newBuilder(URI.create(SERVER.admin().url() + path));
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
                .header("Authorization", "Bearer " + SERVER.admin().token())
                .header("Content-Type", "application/json")
                .method(
                        method,
                        HttpRequest.BodyPublishers.ofString(JsonMapper.shared().writeValueAsString(body)));
    }

    private static String settings() {
        return """
                ciconia:
                  display-name: Test node
                  country: DE
                  identifier-secret: 'DIR/identifier.secret'
                  audit.secret: 'DIR/audit.secret'
                  keys: {signing: ['DIR/signing.pem'], encryption: ['DIR/encryption.pem', 'DIR/encryption-rsa.pem'], metadata: 'DIR/metadata.pem', access: 'DIR/access.pem'}
                  trust.folder: 'DIR/'
                  fetch.allow: 127.0.0.1
                  national-attributes:
                    - {name: studentNumber, uri: '%s', labels: {en: Student number, de: Matrikelnummer}}
                """.formatted(STUDENT_NUMBER);
    }
}
