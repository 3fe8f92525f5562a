package org.ciconia.node.audit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.node.audit.AuditRecord.AuditEvent;
import org.ciconia.node.data.Storage;
import org.ciconia.node.identifier.Secrets;
import org.ciconia.node.support.TestNode;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jdbc.core.simple.JdbcClient;

/** The records of a login's step share a row, and are read, verified and pruned like any others. */
class PackedRowsTest {
    private static final Secrets SECRETS = new Secrets("identifier", new Crypto.Hmac("audit"));
    private static final Instant NOW = Instant.parse("2026-12-24T10:00:00Z");

    private JdbcClient db;
    private AuditStore store;
    private AuditTrail trail;

    @BeforeEach
    void open(@TempDir Path folder) {
        DataSource database = Storage.sqlite(folder.resolve("node.db"), "synchronous=OFF");
        Flyway.configure().dataSource(database).load().migrate();
        db = JdbcClient.create(database);
        store = AuditStore.in(database, SECRETS);
        trail = new AuditTrail(store, "host:8412", Clock.fixed(NOW, ZoneOffset.UTC));
    }

    static Stream<String> messageIds() {
        return Stream.of(
                "",
                "a",
                "abc",
                "_0f1e2d",
                "_0F1E2D",
                "ID_0b1c2d3e-aaaa-4bbb-8ccc-0123456789ab",
                "_Ελλάδα00",
                "f".repeat(255),
                "x".repeat(255),
                "é".repeat(256));
    }

    @ParameterizedTest
    @MethodSource("messageIds")
    void aRecordComesBackAsItWasMade(String id) {
        trail.append(step(id));

        assertThat(store.chain("host:8412", 0, 10)).map(AuditRecord::what).isEqualTo(step(id));
        assertThat(faults()).isEmpty();
    }

    @Test
    void theStoredBytesKeepTheirMeaning() {
        byte[] stored =
                HexFormat.of().parseHex("0000000000000007" + "ab".repeat(32) + "015f" + "020f1e" + "00" + "01ff");

        assertThat(PackedStep.read(stored).entries())
                .containsExactly(new PackedStep.Entry(7, "ab".repeat(32), "_0f1e", "ff"));
        assertThat(PackedStep.read(stored).bytes()).isEqualTo(stored);
    }

    @Test
    void anEditedKindDoesNotSpoilLaterRecords() {
        trail.append(step("_01"));
        db.sql("UPDATE audit_kinds SET party = 'other'").update();
        store.rows().kinds().forget();
        trail.append(step("_02"));

        assertThat(store.chain("host:8412", 2, 10)).map(AuditRecord::what).isEqualTo(step("_02"));
    }

    @Test
    void bytesBesideARecordInTextShow() {
        trail.append(List.of(AuditEvent.action("test-login", "", "", "begun")));
        db.sql("UPDATE audit SET packed = x'00'").update();

        assertThat(faults()).containsExactly("Record 1 was edited or forged.");
    }

    @Test
    void aDisplacedInstanceAddsNoStep() {
        store.claim("host:8412");

        assertThatThrownBy(() -> trail.append(step("_01"))).hasMessageContaining("taken over");
        assertThat(store.chain("host:8412", 0, 10)).isEmpty();
    }

    @Test
    void aStepTakesOneRowUnlessItBearsAReference() {
        trail.append(step("_01"));
        trail.append(List.of(
                step("_02").get(0),
                new AuditEvent("login1", "response-out", "sp", "", "", "", "login-failed", "7KQ2M-XW9TD")));

        assertThat(db.sql("SELECT seq FROM audit ORDER BY seq")
                        .query(Long.class)
                        .list())
                .containsExactly(2L, 3L, 4L);
        assertThat(store.withReference("7KQ2M-XW9TD")).map(AuditRecord::seq).containsExactly(1L, 2L, 3L, 4L);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "UPDATE audit_kinds SET party = 'other' WHERE event = 'request-out'",
                "DELETE FROM audit_kinds",
                "UPDATE audit SET party = 'other' WHERE seq = 2",
                "UPDATE audit SET login = 'other' WHERE seq = 2",
                "UPDATE audit SET made_at = made_at + 1 WHERE seq = 2",
                "UPDATE audit SET packed = substr(packed, 1, 60) WHERE seq = 2",
                "UPDATE audit SET packed = substr(packed, 1, length(packed) / 2) WHERE seq = 4",
                "UPDATE audit SET packed = x'' WHERE seq = 2",
                "UPDATE audit SET packed = NULL WHERE seq = 2"
            })
    void anyChangeShowsAndStopsThePruning(String tampering) {
        trail.append(step("_01"));
        trail.append(step("_02"));
        assertThat(faults()).isEmpty();

        db.sql(tampering).update();
        assertThat(faults()).isNotEmpty();
        prune();
        assertThat(faults()).isNotEmpty();
    }

    @Test
    void whatIsLeftAfterPruningVerifies() {
        trail.append(step("_01"));
        trail.append(List.of(AuditEvent.action("test-login", "", "", "begun")));
        trail.append(step("_02"));
        prune();
        trail.append(step("_03"));

        assertThat(store.chain("host:8412", 0, 10)).map(AuditRecord::seq).containsExactly(6L, 7L);
        assertThat(faults()).isEmpty();
    }

    @Test
    void aPageOfTheExportMayEndInsideARow() {
        trail.append(List.of(AuditEvent.action("test-login", "", "", "begun")));
        LongStream.range(0, AuditStore.PAGE / 2).forEach(n -> trail.append(step("_" + n)));

        List<AuditRecord> read = new ArrayList<>(store.between(NOW, "", 0, NOW.plusSeconds(1)));
        assertThat(read).hasSize(AuditStore.PAGE);
        read.addAll(store.between(NOW, "host:8412", AuditStore.PAGE, NOW.plusSeconds(1)));
        assertThat(read)
                .map(AuditRecord::seq)
                .isEqualTo(
                        LongStream.rangeClosed(1, AuditStore.PAGE + 1).boxed().toList());
    }

    @Test
    void aKindThatWasRolledBackIsStoredWithTheNextRecord() {
        db.sql("CREATE TRIGGER full BEFORE INSERT ON audit BEGIN SELECT RAISE(ABORT, 'no room'); END")
                .update();
        assertThatThrownBy(() -> trail.append(step("_01"))).hasMessageContaining("no room");
        db.sql("DROP TRIGGER full").update();
        trail.append(step("_02"));

        assertThat(faults()).isEmpty();
    }

    private static List<AuditEvent> step(String id) {
        return List.of(
                new AuditEvent(
                        "login1", "request-in", "sp", "https://sp.invalid", id, Crypto.sha256Hex("in"), "received", ""),
                new AuditEvent(
                        "login1",
                        "request-out",
                        "idp",
                        "https://idp.invalid",
                        id,
                        Crypto.sha256Hex("out"),
                        "sent",
                        ""));
    }

    private void prune() {
        AuditSettings settings = TestNode.bean(AuditSettings.class);
        Instant later = NOW.plus(settings.retention()).plus(Duration.ofDays(1));
        new Retention(store, settings, SECRETS, Clock.fixed(later, ZoneOffset.UTC)).removeExpired();
    }

    private List<String> faults() {
        trail.seal();
        return new Verifier(store, SECRETS)
                .verify().chains().stream()
                        .flatMap(chain -> chain.faults().stream())
                        .toList();
    }
}
