package org.ciconia.system.operating;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Clock;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.ciconia.command.ClassSharing;
import org.ciconia.command.ServerProgram;
import org.ciconia.command.Terminal;
import org.ciconia.devkit.bench.Counterparts;
import org.ciconia.devkit.bench.Driver;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.identity.message.Message.Outbound;
import org.ciconia.identity.model.Level;
import org.ciconia.identity.model.LoginRequest;
import org.ciconia.identity.model.LoginRequest.Requirements;
import org.ciconia.identity.model.LoginRequest.Service;
import org.ciconia.identity.party.Definition;
import org.ciconia.saml.metadata.Endpoints;
import org.ciconia.saml.metadata.MetadataReader;
import org.ciconia.saml.party.SamlSettings;
import org.ciconia.saml.request.RequestWriter;
import org.ciconia.system.support.Cli;
import org.ciconia.system.support.Demo;
import org.ciconia.system.support.RealNode;
import org.ciconia.testkit.Await;
import org.ciconia.testkit.Run;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** What a node stores, on each database. */
@ParameterizedClass
@ValueSource(strings = {"SQLite", "PostgreSQL"})
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@Order(7)
class StorageIT {
    private static RealNode node;

    @Parameter
    String database;

    @BeforeParameterizedClassInvocation
    static void start(String database) throws IOException {
        node = null;
        node = RealNode.quick(database.equals("PostgreSQL"));
    }

    @AfterParameterizedClassInvocation
    static void stop() throws IOException {
        if (node != null) {
            node.close();
        }
    }

    @Test
    void aLoginLeavesFourRecordsAndNoName() throws IOException {
        Driver.Halfway login = node.driver().begin(1);
        node.driver().finish(login);

        List<JsonNode> records = recordsOf(login);
        String id = records.get(0).get("login").asString();
        assertThat(records)
                .map(one -> Terminal.fill("{event} {party} {outcome}", one))
                .containsExactly(
                        "request-in sp received",
                        "request-out idp sent",
                        "response-in idp received",
                        "response-out sp success");
        assertThat(records.get(2).get("sha256").asString())
                .isEqualTo(HexFormat.of()
                        .formatHex(Crypto.sha256(Base64.getDecoder()
                                .decode(login.answer().fields().get("SAMLResponse")))));
        assertThat(Files.readAllLines(node.server().log()).stream()
                        .filter(line -> line.contains(id))
                        .map(JsonMapper.shared()::readTree))
                .anyMatch(line -> line.get("message").asString().endsWith("success"));
        assertThat(node.metric("ciconia_logins_total{country=\"ES\",family=\"ipv4\",idp=\"idp\",outcome=\"success\"}"))
                .isPositive();
        node.assertKnowsNoCitizen();
    }

    @Test
    void manyCopiesOfAResponseFromOneBrowserHaveTheEffectOfOne() {
        Driver.Halfway login = node.driver().begin(2);
        List<String> endings = Stream.generate(() -> CompletableFuture.supplyAsync(
                        () -> node.driver().finish(login), job -> new Thread(job).start()))
                .limit(12)
                .toList()
                .stream()
                .map(copy -> copy.handle((identifier, refused) -> refused == null ? "signed in" : refused.getMessage())
                        .join())
                .toList();
        // Each copy brings the same response, which the service in the test accepts only once.
        assertThat(endings).containsOnlyOnce("signed in");
        assertThat(endings)
                .allMatch(ending -> ending.equals("signed in") || ending.contains("Refusal: message-replayed"));
        assertThat(recordsOf(login))
                .map(one -> one.get("event").asString())
                .containsExactly("request-in", "request-out", "response-in", "response-out");
    }

    @Test
    void aRefusalIsFoundByItsReference() {
        answerTo("https://node.invalid/saml/sso");

        String reference = node.sql("SELECT reference FROM audit WHERE event = 'refused' ORDER BY seq DESC")
                .get(0);
        assertThat(node.ciconia(
                                "audit",
                                "search",
                                reference.toLowerCase(Locale.ROOT).replace('-', ' '))
                        .succeeded()
                        .out())
                .contains("refused", reference);
    }

    @Test
    void noResponseLeavesWithoutItsRecord() {
        Driver.Halfway login = node.driver().begin(3);
        node.sql("ALTER TABLE audit RENAME TO away");
        try {
            assertThatThrownBy(() -> node.driver().finish(login)).hasMessageStartingWith("status 500");
        } finally {
            node.sql("ALTER TABLE away RENAME TO audit");
        }
        node.driver().login(3);
        assertThat(faults()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "UPDATE audit SET login = 'other' WHERE seq = LAST - 2 | was edited | 2",
                "DELETE FROM audit WHERE seq = LAST - 2 | were deleted | 1",
                "DELETE FROM audit WHERE seq <= LAST - 2 | were deleted | 1",
                "DELETE FROM audit WHERE seq >= LAST | were cut off | 1",
                "DELETE FROM audit; DELETE FROM audit_seals WHERE side = 'END' | were cut off | 1"
            })
    void verifyNamesWhatWasDone(String tampering, String finding, int count) {
        node.driver().login(4);
        assertThat(faults()).isEmpty();
        node.sql("CREATE TABLE kept AS SELECT * FROM audit");
        Stream.of(tampering
                        .replace("LAST", node.sql("SELECT max(seq) FROM audit").get(0))
                        .split(";"))
                .forEach(node::sql);
        try {
            assertThat(faults()).hasSize(count).allMatch(fault -> fault.contains(finding));
        } finally {
            Stream.of("DELETE FROM audit", "INSERT INTO audit SELECT * FROM kept", "DROP TABLE kept")
                    .forEach(node::sql);
        }
    }

    @Test
    void limitsAndRetentionHold() throws IOException {
        node.sql("DELETE FROM logins");
        node.restartWith("ciconia.audit.retention=1s", "ciconia.limits.logins=3", "ciconia.limits.login-lifetime=12s");
        Stream.of(1, 2, 3).forEach(node.driver()::begin);
        Await.until("they are counted", () -> node.metric("ciconia_logins_in_progress") == 3);
        assertThatThrownBy(() -> node.driver().begin(4)).hasMessageStartingWith("status 503");
        var page = HttpClient.newHttpClient()
                .sendAsync(
                        HttpRequest.newBuilder(URI.create(node.server().local("https://node.invalid/saml/sso")))
                                .header("Accept-Language", "de")
                                .build(),
                        HttpResponse.BodyHandlers.ofString())
                .join();
        assertThat(page.headers().firstValue("Retry-After")).isPresent();
        assertThat(page.body()).contains("lang=\"de\"", "data-problem=\"busy\"");

        Await.until(
                "old rows go",
                () -> node.sql("SELECT 1 FROM logins UNION SELECT 1 FROM audit").isEmpty());
        node.restartWith();
        node.driver().login(5);
        assertThat(node.ciconia("audit", "verify").succeeded().out()).contains("is intact");
        assertThat(exported())
                .filteredOn(one -> !one.get("login").asString().isEmpty())
                .hasSize(4);
    }

    private static List<JsonNode> recordsOf(Driver.Halfway login) {
        List<JsonNode> all = exported();
        JsonNode first = all.stream()
                .filter(one -> one.get("messageId").asString().equals(login.requestId()))
                .findFirst()
                .orElseThrow();
        return all.stream()
                .filter(one -> one.get("login").equals(first.get("login")))
                .toList();
    }

    private static List<JsonNode> exported() {
        return node.ciconia("audit", "export")
                .succeeded()
                .out()
                .lines()
                .map(JsonMapper.shared()::readTree)
                .toList();
    }

    @Test
    void aSecondInstanceCannotShareTheChain() {
        String name = node.sql("SELECT instance FROM audit_writers WHERE instance LIKE '%:%'")
                .get(0);
        int port = Demo.freeBlock();

        Run second = Run.of(Cli.process(
                node.server().folder(),
                "serve",
                "--set=ciconia.audit.instance=" + name,
                "--set=ciconia.listen.port=" + port,
                "--set=ciconia.listen.admin-port=" + (port + 1)));

        assertThat(second.exit()).isNotZero();
        assertThat(second.out()).contains("Another running instance writes the audit chain");
        node.driver().login(7);
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aNodeRestartsFromTheClassesThatItHasArchived() throws IOException {
        Path archive = new ClassSharing(
                        ServerProgram.shared("peps-proxy", node.server().folder()))
                .archive();
        Await.until("there is an archive", () -> Files.exists(archive));
        node.restartWith();

        node.driver().login(8);
        assertThat(Path.of("/proc/" + node.server().process().pid() + "/maps"))
                .content()
                .contains(archive.getFileName().toString());
    }

    /** From PostgreSQL, the data goes to SQLite and back. It comes last, as it adds a second chain. */
    @Test
    @Order(Integer.MAX_VALUE)
    void aBackupMadeUnderLoadBringsBackALostDatabaseAndNoOldMessage() throws IOException {
        String identifier = node.driver().login(6);
        Driver.Halfway used = node.driver().begin(6);
        node.server().admin().call("POST", "/api/tokens/alice");
        Path backup = node.file("../backup").normalize();
        CompletableFuture<Run> backingUp =
                CompletableFuture.supplyAsync(() -> node.ciconia("backup", backup.toString()));
        while (!backingUp.isDone()) {
            node.driver().login(6);
        }
        backingUp.join().succeeded();
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(backup)))
                .isEqualTo("rw-------");
        node.driver().finish(used);
        String request = request();
        assertThat(answerTo(request).statusCode()).isBetween(302, 303);
        assertThat(node.ciconia("restore", backup.toString(), "--yes").err()).contains("Stop every instance first");

        node.kill();
        if (node.postgres().isPresent()) {
            node.sql("DROP SCHEMA public CASCADE; CREATE SCHEMA public");
        } else {
            Files.move(node.file("node.db"), node.file("away.db"));
        }
        assertThatThrownBy(node::start).hasMessageContaining("did not start");
        assertThat(node.server().log()).content().contains("This node has had a database");
        node.ciconia("restore", (node.postgres().isPresent() ? throughSqlite(backup) : backup).toString())
                .succeeded();
        node.restartWith("ciconia.limits.clock-skew=2s");

        Await.until("it is ready", () -> node.metric("ciconia_ready") == 1);
        assertThat(answerTo(request).body()).contains("data-problem=\"message-expired\"");
        assertThatThrownBy(() -> node.driver().finish(used)).hasMessageContaining("has ended");
        assertThat(node.driver().login(6)).isEqualTo(identifier);
        assertThat(node.server().admin().call("GET", "/api/tokens")).isEmpty();
        assertThat(node.sql("SELECT sha256 FROM audit WHERE event = 'database-restored'"))
                .contains(HexFormat.of().formatHex(Crypto.sha256(Files.readAllBytes(backup))));
        assertThat(faults()).isEmpty();
    }

    private static Path throughSqlite(Path backup) {
        Path again = backup.resolveSibling("backup of SQLite");
        node.ciconia("restore", backup.toString(), "--set=spring.datasource.url=")
                .succeeded();
        node.ciconia("backup", again.toString(), "--set=spring.datasource.url=").succeeded();
        return again;
    }

    private static String request() {
        Definition asIdp = Definition.of(Map.of("name", "node", "kind", "idp", "country", "ES"));
        byte[] metadata =
                answerTo("https://node.invalid" + Endpoints.IDP_METADATA).body().getBytes(UTF_8);
        Outbound sent = new RequestWriter(new Endpoints("https://sp.invalid"), RealNode.OTHERS.sp(), Clock.systemUTC())
                .ask(
                        SamlSettings.of(asIdp).party(asIdp, new MetadataReader(metadata).entities(), null),
                        new LoginRequest(
                                new Service("test", "Test", Counterparts.COUNTRY),
                                new Requirements(Level.LOW, Counterparts.ATTRIBUTES, List.of()),
                                null));
        return sent.url() + "&country=ES";
    }

    private static HttpResponse<String> answerTo(String url) {
        return HttpClient.newHttpClient()
                .sendAsync(
                        HttpRequest.newBuilder(URI.create(node.server().local(url)))
                                .build(),
                        HttpResponse.BodyHandlers.ofString())
                .join();
    }

    private static List<String> faults() {
        return node.server().admin().call("GET", "/api/audit/verify").findValues("faults").stream()
                .flatMap(JsonNode::valueStream)
                .map(JsonNode::asString)
                .toList();
    }
}
