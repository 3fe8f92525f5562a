package org.ciconia.node.backup;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.ciconia.node.audit.AuditTrail;
import org.ciconia.node.data.Locks;
import org.ciconia.node.data.OwnerOnly;
import org.ciconia.node.data.Rows;
import org.ciconia.node.data.Storage;
import org.ciconia.node.identifier.Secrets;
import org.ciconia.web.settings.Settings;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.MigrationState;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * Builds the node's next database as a draft, and only then puts it in place, in one step.
 *
 * @param confirmation gets what would be lost, and returns only if the operator agrees
 */
record Restore(Storage storage, Secrets secrets, Clock clock, Consumer<String> confirmation) {
    private interface Filling {
        void fill(Draft draft) throws IOException, SQLException;
    }

    void from(Path file) throws IOException, SQLException {
        BackupFile backup = new BackupFile(file, secrets);
        String sha256 = backup.verify();
        replace(draft -> backup.read((header, content) -> {
            draft.migrateTo(header.schema(), file.toString());
            Optional<String> replaced = present(header.madeAt());
            replaced.ifPresent(
                    what -> confirmation.accept(
                            "The backup of " + header.madeAt() + " would replace " + storage.name() + ", " + what
                                    + ". What is newer than the backup is lost for good, and a party that was removed or disabled since comes back."));
            try (Connection connection = draft.open().getConnection()) {
                overwrite(connection, draft.tables(), content);
            }
            Settings.check(backup.verify().equals(sha256), file + " changed while it was read.");
            draft.migrate();
            finish(
                    draft,
                    "database-restored",
                    sha256,
                    "from the backup of " + header.madeAt()
                            + replaced.map(what -> ", over a database " + what).orElse(""));
        }));
    }

    void afresh() throws IOException, SQLException {
        replace(draft -> {
            Settings.check(
                    storage.isEmpty(), storage.name() + " holds a node's data. Only an empty database starts afresh.");
            confirmation.accept("The node will start with no audit trail, and only the parties that its settings list."
                    + " If an IdP or a private service has changed its entityID since it was first registered,"
                    + " its citizens get other identifiers.");
            draft.migrate();
            JdbcClient.create(draft.open())
                    .sql("INSERT INTO deployment (id, demo) VALUES (1, ?)")
                    .param(storage.demo())
                    .update();
            finish(draft, "database-started-afresh", "", "with nothing of an earlier one");
        });
    }

    private void replace(Filling filling) throws IOException, SQLException {
        Optional<Path> file = storage.sqlite();
        try (Locks locks = storage.locks()) {
            Settings.check(
                    locks.take(Locks.DATABASE, false) && !storage.isFileOpenElsewhere(),
                    "an instance of the node, or another program, is using " + storage.name()
                            + ". Stop every instance first.");
            try (Draft draft = Draft.beside(file.orElseGet(Draft::temporaryPlace), storage)) {
                filling.fill(draft);
                if (file.isPresent()) {
                    moveTo(file.get(), draft);
                } else {
                    copyToPostgres(draft);
                }
            }
        }
    }

    /** Empty if there is nothing to lose. */
    private Optional<String> present(Instant backupTime) throws SQLException {
        try {
            if (storage.isEmpty()) {
                return Optional.empty();
            }
            JdbcClient db = JdbcClient.create(storage.open());
            return Optional.of("which has " + counted(newerRecords(db, backupTime), "audit record") + " and "
                    + counted(newerChanges(db, backupTime), "change") + " to parties from after the backup");
        } catch (SQLException | DataAccessException e) {
            // A damaged SQLite file is simply replaced. PostgreSQL is restored through SQL, so it has to work.
            if (storage.sqlite().isEmpty()) {
                throw e;
            }
            return Optional.of("which cannot be read");
        }
    }

    private static String counted(long number, String thing) {
        return number + " " + thing + (number == 1 ? "" : "s");
    }

    /** A row may hold several records, so they are counted by their numbers, from the last that was older or was pruned. */
    private static long newerRecords(JdbcClient db, Instant time) {
        return db.sql("""
                SELECT coalesce(sum(newest - coalesce(
                    (SELECT max(seq) FROM audit WHERE instance = grown.instance AND seq < oldest),
                    (SELECT seq FROM audit_seals WHERE instance = grown.instance AND side = 'START'), 0)), 0)
                FROM (SELECT instance, min(seq) AS oldest, max(seq) AS newest FROM audit WHERE made_at > ? GROUP BY instance) AS grown""").param(time.toEpochMilli()).query(Long.class).single();
    }

    private static long newerChanges(JdbcClient db, Instant time) {
        return db.sql("SELECT count(*) FROM party_changes WHERE made_at > ?")
                .param(time.toEpochMilli())
                .query(Long.class)
                .single();
    }

    private void finish(Draft draft, String event, String sha256, String outcome) {
        JdbcClient db = JdbcClient.create(draft.open());
        secrets.begin(db);
        db.sql("UPDATE deployment SET forgotten_until = NULL").update();
        AuditTrail.recordOffline(
                draft.open(),
                secrets,
                clock,
                event,
                sha256,
                outcome + ", by the user " + System.getProperty("user.name"));
    }

    private static void moveTo(Path file, Draft draft) throws IOException {
        OwnerOnly.giveToOwnerOf(file, draft.file());
        // SQLite would apply the old database's log to the new one.
        for (String suffix : List.of("-wal", "-shm", "-journal")) {
            Files.deleteIfExists(Storage.beside(file, suffix));
        }
        OwnerOnly.publish(draft.file(), file);
    }

    private void copyToPostgres(Draft draft) throws IOException, SQLException {
        Flyway flyway = storage.flyway();
        Settings.check(
                Stream.of(flyway.info().all()).noneMatch(one -> one.getState() == MigrationState.FUTURE_SUCCESS),
                storage.name() + " has the tables of a later release. Restore into an empty database.");
        flyway.migrate();
        List<String> tables = draft.tables();
        try (Connection from = draft.open().getConnection();
                Connection to = storage.open().getConnection()) {
            // Deleting years of records may take longer than a login's statement ever should.
            to.setNetworkTimeout(Runnable::run, 0);
            overwrite(to, tables, sink -> {
                for (String table : tables) {
                    Rows.read(from, table, sink);
                }
            });
        }
    }

    private static void overwrite(Connection connection, List<String> tables, BackupFile.Content content)
            throws IOException, SQLException {
        connection.setAutoCommit(false);
        Rows.empty(connection, tables);
        try (Rows.Inserter inserter = new Rows.Inserter(connection)) {
            content.writeTo(inserter);
        }
        connection.commit();
    }
}
