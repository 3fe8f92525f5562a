package org.ciconia.node.backup;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.ciconia.node.data.OwnerOnly;
import org.ciconia.node.data.Storage;
import org.ciconia.web.settings.Settings;
import org.flywaydb.core.api.MigrationVersion;
import org.springframework.jdbc.core.simple.JdbcClient;

/** A SQLite database that nobody else uses. The migrations make its tables, so no list of them is kept anywhere. */
record Draft(Storage storage, Path file) implements AutoCloseable {
    static Draft beside(Path place, Storage storage) throws IOException {
        return new Draft(storage, OwnerOnly.draftFor(place));
    }

    static Path temporaryPlace() {
        return Path.of(System.getProperty("java.io.tmpdir"), "ciconia");
    }

    DataSource open() {
        return Storage.sqlite(file, "synchronous=OFF&journal_mode=OFF");
    }

    /** @param of what has that schema */
    void migrateTo(String schema, String of) {
        MigrationVersion version = MigrationVersion.fromVersion(schema);
        Settings.check(
                Stream.of(storage.migrations(open()).load().info().all())
                        .anyMatch(known -> version.equals(known.getVersion())),
                of + " has schema " + schema + ", which is that of a later release. Use that release.");
        storage.migrations(open()).target(version).load().migrate();
    }

    void migrate() {
        storage.migrations(open()).load().migrate();
    }

    /** In the order in which they were made. */
    List<String> tables() {
        return JdbcClient.create(open())
                .sql(
                        "SELECT name FROM sqlite_master WHERE type = 'table' AND name <> 'flyway_schema_history' AND name NOT LIKE 'sqlite%' ORDER BY rowid")
                .query((row, number) -> row.getString(1))
                .list();
    }

    @Override
    public void close() throws IOException {
        Files.deleteIfExists(file);
    }
}
