package org.ciconia.system.operating;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.ciconia.cli.Terminal;
import org.ciconia.cli.bench.Driver;
import org.ciconia.cli.demo.Postgres;
import org.ciconia.saml.crypto.Crypto;
import org.ciconia.system.support.Needs;
import org.ciconia.system.support.RealNode;
import org.ciconia.system.support.Run;
import org.ciconia.system.support.Soon;
import org.junit.jupiter.api.Test;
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

        String id = node.sql("SELECT login FROM audit WHERE message_id = '" + login.requestId() + "'")
                .get(0);
        List<JsonNode> records = node.ciconia("audit", "export")
                .succeeded()
                .out()
                .lines()
                .map(JsonMapper.shared()::readTree)
                .filter(one -> one.get("login").asString().equals(id))
                .toList();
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
    void ofManyCopiesOfAResponseOneIsAcceptedAndTheOthersAreFoundByTheirReference() {
        Driver.Halfway login = node.driver().begin(2);
        List<String> endings = Stream.generate(() -> CompletableFuture.supplyAsync(
                        () -> node.driver().finish(login), job -> new Thread(job).start()))
                .limit(12)
                .toList()
                .stream()
                .map(copy -> copy.handle((identifier, refused) -> refused == null ? "signed in" : refused.getMessage())
                        .join())
                .toList();
        assertThat(endings).containsOnlyOnce("signed in");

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
                "UPDATE audit SET party = 'other' WHERE seq = LAST - 1 | was edited",
                "DELETE FROM audit WHERE seq = LAST - 1 | were deleted",
                "DELETE FROM audit WHERE seq <= LAST - 2 | were deleted",
                "DELETE FROM audit WHERE seq >= LAST | were cut off",
                "DELETE FROM audit; DELETE FROM audit_seals WHERE side = 'END' | were cut off"
            })
    void verifyNamesWhatWasDone(String tampering, String finding) {
        node.driver().login(4);
        assertThat(faults()).isEmpty();
        node.sql("CREATE TABLE kept AS SELECT * FROM audit");
        Stream.of(tampering
                        .replace("LAST", node.sql("SELECT max(seq) FROM audit").get(0))
                        .split(";"))
                .forEach(node::sql);
        try {
            assertThat(faults()).singleElement().asString().contains(finding);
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
        Soon.holds("they are counted", () -> node.metric("ciconia_logins_in_progress") == 3);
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

        Soon.holds(
                "old rows go",
                () -> node.sql("SELECT 1 FROM logins UNION SELECT 1 FROM audit").isEmpty());
        node.restartWith();
        node.driver().login(5);
        assertThat(node.ciconia("audit", "verify").succeeded().out()).contains("4 records", "is intact");
    }

    @Test
    void aBackupRestoresEverythingAndNeedsItsOwnSecret() throws IOException {
        String identifier = node.driver().login(6);
        Driver.Halfway unfinished = node.driver().begin(6);
        String backup = node.file("../backup").normalize().toString();
        node.postgres()
                .ifPresentOrElse(
                        postgres -> client(postgres, "pg_dump", "--format=custom", "--file=" + backup),
                        () -> Run.of(Needs.tool("sqlite3"), node.file("node.db").toString(), ".backup '" + backup + "'")
                                .succeeded());
        node.kill();
        if (node.postgres().isPresent()) {
            node.sql("DROP SCHEMA public CASCADE; CREATE SCHEMA public");
            client(node.postgres().get(), "pg_restore", backup);
        } else {
            Files.deleteIfExists(node.file("node.db-wal"));
            Files.deleteIfExists(node.file("node.db-shm"));
            Files.copy(Path.of(backup), node.file("node.db"), StandardCopyOption.REPLACE_EXISTING);
        }

        Path secret = node.file("keys/identifier.secret");
        String right = Files.readString(secret);
        Files.writeString(secret, Crypto.randomToken());
        assertThatThrownBy(node::start).hasMessageContaining("did not start");
        assertThat(node.server().log()).content().contains("every citizen would get another identifier");
        Files.writeString(secret, right);

        node.start();
        assertThat(node.driver().finish(unfinished)).isEqualTo(identifier);
        assertThat(faults()).isEmpty();
    }

    private static void client(Postgres postgres, String program, String... arguments) {
        ProcessBuilder command = new ProcessBuilder(
                postgres.programs().resolve(program).toString(),
                "--dbname=" + postgres.url().replace("jdbc:", ""));
        command.command().addAll(List.of(arguments));
        command.environment().putAll(Map.of("PGUSER", Postgres.USER, "PGPASSWORD", postgres.password()));
        Run.of(command).succeeded();
    }

    private static List<String> faults() {
        return node.server().admin().call("GET", "/api/audit/verify").findValues("faults").stream()
                .flatMap(JsonNode::valueStream)
                .map(JsonNode::asString)
                .toList();
    }
}
