package org.ciconia.node.backup;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Clock;
import java.util.Set;
import org.ciconia.node.data.Rows;
import org.ciconia.node.data.Storage;
import org.ciconia.node.identifier.Secrets;
import org.ciconia.web.settings.Settings;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/** Copies the database as it was at one moment. It only reads, and in both databases no writer waits for a reader. */
record Backup(Storage storage, Secrets secrets, Clock clock) {
    /** These tables hold secrets that let someone in, which may have been used up or revoked by the time of a restore. */
    private static final Set<String> LEFT_OUT =
            Set.of("logins", "taken_steps", "grants", "tickets", "admin_tokens", "audit_writers");

    void to(Path file) throws IOException, SQLException {
        Settings.check(Files.notExists(file, LinkOption.NOFOLLOW_LINKS), file + " exists already. Name a new file.");
        Settings.check(
                Files.isDirectory(file.toAbsolutePath().resolveSibling(".")), "there is no folder for " + file + ".");
        Settings.check(!storage.isEmpty(), storage.name() + " is missing or empty, so there is nothing to back up.");
        try (Draft model = Draft.beside(Draft.temporaryPlace(), storage);
                Connection snapshot = storage.open().getConnection()) {
            if (storage.sqlite().isEmpty()) {
                snapshot.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
            }
            snapshot.setAutoCommit(false);
            JdbcClient db = JdbcClient.create(new SingleConnectionDataSource(snapshot, true));
            BackupFile.Header header = new BackupFile.Header(schemaOf(db), clock.instant());
            secrets.requireSameAs(db);
            model.migrateTo(header.schema(), storage.name());
            new BackupFile(file, secrets).write(header, sink -> {
                for (String table : model.tables()) {
                    if (!LEFT_OUT.contains(table)) {
                        Rows.read(snapshot, table, sink);
                    }
                }
            });
        }
    }

    static String schemaOf(JdbcClient db) {
        return db.sql(
                        "SELECT version FROM flyway_schema_history WHERE success AND version IS NOT NULL ORDER BY installed_rank DESC LIMIT 1")
                .query(String.class)
                .single();
    }
}
