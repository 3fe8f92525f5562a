package org.ciconia.node.backup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.identity.crypto.SecretFiles;
import org.ciconia.node.data.Marker;
import org.ciconia.node.data.NodeDatabase;
import org.ciconia.node.data.Rows;
import org.ciconia.node.data.Storage;
import org.ciconia.node.identifier.Secrets;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.core.env.PropertiesPropertySource;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Backups, restores and the checks at start, on SQLite. StorageIT has those that need a running node or PostgreSQL. */
class BackupTest {
    @TempDir
    Path folder;

    private final Properties values = new Properties();
    private final StandardEnvironment settings = new StandardEnvironment();
    private Path database;
    private Path backup;
    private Storage storage;
    private JdbcClient db;

    /** The database has the last release's schema. */
    @BeforeEach
    void makeNode() {
        database = folder.resolve("a node.db");
        backup = folder.resolve("backup");
        Path identifier = folder.resolve("keys/identifier.secret");
        Path audit = folder.resolve("keys/audit.secret");
        Stream.of(identifier, audit).forEach(SecretFiles::createIfAbsent);
        Map.of("ciconia.database", database, "ciconia.identifier-secret", identifier, "ciconia.audit.secret", audit)
                .forEach((name, file) -> values.setProperty(name, file.toString()));
        settings.getPropertySources().addFirst(new PropertiesPropertySource("test", values));
        storage = new Storage(Binder.get(settings));
        storage.migrations(storage.open()).target("3").load().migrate();
        db = JdbcClient.create(storage.open());
        Secrets.read(identifier.toFile(), audit.toFile()).begin(db);
        db.sql("INSERT INTO deployment (id, demo) VALUES (1, FALSE)").update();
        db.sql("INSERT INTO party_outcomes VALUES ('Peña''s', 1, 'success', 5000000000)")
                .update();
    }

    @Test
    void anOlderSchemaIsRestoredAndThenMigrated() {
        db.sql("INSERT INTO logins VALUES ('h', 1, 'b', NULL, '{}', 9000000000000)")
                .update();
        assertThat(run("backup", backup)).startsWith("0 ").contains("no keys, secrets or settings");
        db.sql("DELETE FROM party_outcomes").update();

        assertThat(run("restore", backup)).startsWith("3 ").contains("lost for good");
        assertThat(column("SELECT logins FROM party_outcomes")).isEmpty();
        assertThat(run("restore", backup, "--yes")).startsWith("0 ");

        assertThat(column("SELECT logins FROM party_outcomes")).containsExactly("5000000000");
        assertThat(column("SELECT name FROM served_parties")).containsExactly("Peña's");
        assertThat(column("SELECT handle FROM logins")).isEmpty();
        assertThat(column("SELECT event FROM audit")).containsExactly("database-restored");
    }

    @Test
    void aRestoreCountsTheRecordsThatWouldBeLost() {
        storage.flyway().migrate();
        run("backup", backup);
        // Each row has two records. Chain a has one newer row. Chain b has two, and was pruned up to them.
        db.sql("""
        INSERT INTO audit SELECT instance, seq, made_at, 'login', '', '', '', '', '', '', '', '', x'00'
        FROM (SELECT 'a' AS instance, 2 AS seq, 1 AS made_at UNION VALUES ('a', 4, 9e12), ('b', 12, 9e12), ('b', 14, 9e12))""").update();
        db.sql("INSERT INTO audit_seals VALUES ('b', 'START', 10, '', '')").update();

        assertThat(run("restore", backup)).contains("has 6 audit records and 0 changes");
    }

    @Test
    void aTableOfALaterMigrationIsCarriedButNotIntoAnEarlierRelease() throws IOException {
        Path later = Files.createDirectory(folder.resolve("later"));
        Files.writeString(
                later.resolve("V999__later.sql"),
                "CREATE TABLE later (a TEXT, b BYTEA, c DOUBLE PRECISION); INSERT INTO later (a) VALUES ('first');");
        values.setProperty("spring.flyway.locations", "classpath:db/migration,filesystem:" + later);
        storage.flyway().migrate();
        db.sql("UPDATE later SET a = NULL, b = x'00ff', c = 0.5").update();
        run("backup", backup);
        Files.delete(database);

        assertThat(run("restore", backup)).startsWith("0 ");
        assertThat(column("SELECT quote(a) || quote(b) || c FROM later")).containsExactly("NULLX'00FF'0.5");

        values.setProperty("spring.flyway.locations", "classpath:db/migration");
        assertThat(run("restore", backup, "--yes")).startsWith("1 ").contains("schema 999", "later release");
    }

    @Test
    void anyChangeToTheFileIsRefusedBeforeAnythingIsReplaced() throws IOException {
        run("backup", backup);
        byte[] whole = Files.readAllBytes(backup);
        byte[] before = Files.readAllBytes(database);
        for (int at = 0; at < whole.length; at++) {
            byte[] altered = whole.clone();
            altered[at] ^= 1;
            for (byte[] content : List.of(altered, Arrays.copyOf(whole, at), Arrays.copyOf(whole, whole.length + 1))) {
                Files.write(backup, content);
                assertThat(run("restore", backup, "--yes")).matches("(?s)1 .*(altered|is not a file that).*");
            }
        }
        assertThat(database).hasBinaryContent(before);
    }

    @Test
    void otherSecretsNeitherMakeNorRestoreABackup() throws IOException {
        run("backup", backup);
        Files.writeString(folder.resolve("keys/identifier.secret"), Crypto.randomToken());

        assertThat(run("restore", backup, "--yes")).startsWith("1 ").contains("another identifier.secret");
        assertThat(run("backup", folder.resolve("other"))).startsWith("1 ").contains("is not the secret");
        assertThat(folder).isDirectoryNotContaining("glob:**/other*");
    }

    @Test
    void aBackupOverwritesNothingAndARestoreMendsADamagedFile() throws IOException {
        assertThat(run("backup", database)).startsWith("1 ").contains("exists already");
        run("backup", backup);
        Files.writeString(database, "damaged".repeat(1000));

        assertThat(run("restore", backup)).startsWith("3 ").contains("cannot be read");
        assertThat(run("restore", backup, "--yes")).startsWith("0 ");
        assertThat(column("SELECT party FROM party_outcomes")).containsExactly("Peña's");
    }

    @Test
    void aNodeThatLostItsDatabaseStartsOnlyAfterAConfirmedFreshStart() throws IOException {
        start();
        assertThat(run("start-afresh", "--yes")).startsWith("1 ").contains("holds a node's data");

        db.sql("DELETE FROM deployment").update();
        assertThatThrownBy(this::start).hasMessageContaining("has had a database");
        Files.write(database, new byte[0]);
        assertThatThrownBy(this::start).hasMessageContaining("has had a database");
        Files.delete(database);
        assertThat(run("backup", backup)).startsWith("1 ").contains("missing or empty");
        assertThat(run("start-afresh")).startsWith("3 ");
        assertThatThrownBy(this::start).hasMessageContainingAll("ciconia restore", "ciconia start-afresh");
        assertThat(database).doesNotExist();

        assertThat(run("start-afresh", "--yes")).startsWith("0 ");
        start();
        assertThat(column("SELECT event FROM audit")).containsExactly("database-started-afresh");
    }

    @Test
    void aRestoreRefusesAFileThatAnEarlierReleaseHasOpen() throws SQLException {
        run("backup", backup);
        try (Connection running = Storage.sqlite(database, "journal_mode=WAL").getConnection()) {
            assertThat(Rows.count(running, "deployment")).isOne();

            assertThat(run("restore", backup, "--yes")).startsWith("1 ").contains("Stop every instance first");
        }
        assertThat(run("restore", backup, "--yes")).startsWith("0 ");
    }

    @Test
    void aLogWithoutItsDatabaseIsLeftAlone() throws IOException {
        Files.delete(database);
        Path log = Files.writeString(Storage.beside(database, "-wal"), "the last transactions");

        assertThatThrownBy(this::start).hasMessageContaining("has had a database");
        assertThat(log).hasContent("the last transactions");
    }

    @Test
    void aMarkerGoesWhereItCanAndIsNoReasonToStop() {
        // Not even root can write below a file.
        Path unwritable = database.resolve("marker");
        Marker nowhere = new Marker(List.of(unwritable));
        nowhere.leave();
        assertThat(nowhere.exists()).isFalse();

        new Marker(List.of(unwritable, folder.resolve("marker"))).leave();
        assertThat(folder.resolve("marker")).exists();
    }

    private void start() {
        try (NodeDatabase guard = new NodeDatabase(settings)) {
            guard.beforeMigrating(storage.flyway());
            guard.afterMigrating();
        }
    }

    /** Returns the exit code, followed by all that was printed. */
    private String run(Object... arguments) {
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        PrintStream out = new PrintStream(printed, true, UTF_8);
        return Maintenance.run(Stream.of(arguments).map(String::valueOf).toList(), Binder.get(settings), out, out) + " "
                + printed.toString(UTF_8);
    }

    private List<String> column(String query) {
        return db.sql(query).query((row, number) -> row.getString(1)).list();
    }
}
