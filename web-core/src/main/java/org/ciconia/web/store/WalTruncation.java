package org.ciconia.web.store;

import java.sql.SQLException;
import java.util.concurrent.TimeUnit;
import javax.sql.DataSource;
import org.springframework.context.annotation.Conditional;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Empties SQLite's write-ahead log. Otherwise the sealing key of a deleted login would stay in it until it is overwritten. */
@Component
@Conditional(Database.Embedded.class)
record WalTruncation(DataSource database) {
    @Scheduled(initialDelay = 5, fixedDelay = 5, timeUnit = TimeUnit.SECONDS)
    void truncate() throws SQLException {
        try (java.sql.Connection connection = database.getConnection();
                java.sql.Statement statement = connection.createStatement()) {
            // While a backup reads, the log cannot be emptied, and waiting for it would hold up every login.
            statement.execute("PRAGMA busy_timeout = 0");
            try {
                statement.execute("PRAGMA wal_checkpoint(TRUNCATE)");
            } finally {
                statement.execute("PRAGMA busy_timeout = " + Database.BUSY_MILLIS);
            }
        }
    }
}
