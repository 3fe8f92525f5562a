package org.ciconia.devkit.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.ciconia.command.Context;
import org.ciconia.command.Waiting;
import org.ciconia.common.CommandFailure;
import org.ciconia.devkit.demo.Postgres;

/**
 * Finds how many logins a second PostgreSQL can take, by replaying a real node's statements without the work between them. The node
 * keeps running, so that its chores are counted too.
 */
record DatabaseBench(Path folder, Postgres postgres, ProcessHandle database, boolean quick, Context context) {
    private static final String SCHEMA = "replay";
    private static final int CLIENTS = 8;
    private static final int PAGE = 1000;
    private static final int RECORDS_EACH = 4;

    private static final int RECORDS_IN_A_ROW = 2;
    /** Old rows like the latest real one. */
    private static final String FILL = """
        INSERT INTO audit SELECT '(old)', n, made_at - 1000000000 + n, left(md5(n::text), 16), event, party, entity_id,
          message_id, sha256, outcome, reference, mac, packed
        FROM (SELECT * FROM audit WHERE packed IS NOT NULL ORDER BY made_at DESC LIMIT 1) AS latest,
          generate_series(%1$d, %2$d, %1$d) AS n""";

    /** Each figure but the rate is for one login. */
    record Figures(long oldRecords, double loginsPerSecond, double cpuMs, double walBytes, double auditBytes) {}

    void run(boolean json) throws IOException {
        Counterparts others = Counterparts.withNewKeys(KeyKind.TWINNED);
        try (LoneNode node = new LoneNode(folder.resolve(SCHEMA), others, postgres.settings(SCHEMA), List.of())) {
            node.start();
            try (Driver driver = new Driver(node, others);
                    Connection admin = connect()) {
                driver.login(0);
                LoggedLogin first = logged(admin, () -> driver.login(1));
                Replay replay = new Replay(first, logged(admin, () -> driver.login(2)));
                List<Figures> figures = emptyThenFull(admin, replay);
                context.print(
                        json,
                        Map.of("commits", first.commits(), "roundTrips", first.roundTrips(), "runs", figures),
                        () -> describe(first, figures));
            }
        } catch (SQLException e) {
            throw new CommandFailure("PostgreSQL refused the replay: " + e.getMessage(), e);
        }
    }

    private List<Figures> emptyThenFull(Connection admin, Replay replay) throws SQLException {
        long records = quick ? 100_000 : 10_000_000;
        context.progress("Replaying on a new database");
        Figures empty = measure(admin, replay, 0);
        context.progress("Adding " + records + " audit records");
        execute(
                admin,
                FILL.formatted(RECORDS_IN_A_ROW, records),
                "TRUNCATE seen_messages, taken_steps",
                "VACUUM ANALYZE audit",
                "CHECKPOINT");
        context.progress("Replaying while they are pruned");
        return List.of(empty, measure(admin, replay, records));
    }

    private LoggedLogin logged(Connection admin, Runnable login) throws SQLException, IOException {
        Path log = folder.resolve("postgres.log");
        execute(
                admin,
                "ALTER SYSTEM SET log_line_prefix = '" + LoggedLogin.LOG_PREFIX + "'",
                "ALTER SYSTEM SET log_statement = 'all'",
                "SELECT pg_reload_conf()",
                "SELECT pg_sleep(0.3)");
        int before = Files.readString(log).length();
        login.run();
        execute(admin, "ALTER SYSTEM RESET log_statement", "SELECT pg_reload_conf()", "SELECT pg_sleep(0.3)");
        return LoggedLogin.in(Files.readString(log).substring(before));
    }

    private Figures measure(Connection admin, Replay replay, long oldRecords) throws SQLException {
        String wal = "SELECT pg_current_wal_lsn() - '0/0'";
        String audit = "SELECT pg_total_relation_size('audit')";
        long walBefore = number(admin, wal);
        long auditBefore = number(admin, audit);
        long copiesBefore = replay.copies();
        // The full time is longer than a stored answer lasts, so that the sweep of those is counted.
        int seconds = quick ? 5 : 180;
        long end = System.nanoTime() + Duration.ofSeconds(seconds).toNanos();
        List<Connection> connections = new ArrayList<>();
        try {
            List<CompletableFuture<Void>> clients = new ArrayList<>();
            while (connections.size() < CLIENTS) {
                connections.add(connect());
            }
            FamilyCpu cpu = new FamilyCpu(database);
            connections.forEach(own -> clients.add(
                    CompletableFuture.runAsync(() -> replayUntil(end, replay, own), job -> new Thread(job).start())));
            for (long pruned = 0; System.nanoTime() < end; Waiting.pause(500)) {
                cpu.sample();
                pruned = prune(admin, pruned, Math.min(oldRecords, RECORDS_EACH * (replay.copies() - copiesBefore)));
            }
            clients.forEach(CompletableFuture::join);
            double logins = (double) (replay.copies() - copiesBefore);
            return new Figures(
                    oldRecords,
                    logins / seconds,
                    cpu.millis() / logins,
                    (number(admin, wal) - walBefore) / logins,
                    (number(admin, audit) - auditBefore) / logins);
        } finally {
            for (Connection connection : connections) {
                connection.close();
            }
        }
    }

    private static void replayUntil(long end, Replay replay, Connection connection) {
        try {
            while (System.nanoTime() < end) {
                replay.once(connection);
            }
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Reads and deletes page by page, as the node does. The node itself would not prune these records, whose MACs are made up. */
    private static long prune(Connection admin, long done, long due) throws SQLException {
        String old = "instance = '(old)'";
        long last = done;
        for (int records = PAGE * RECORDS_IN_A_ROW; last + records <= due; last += records) {
            execute(
                    admin,
                    "SELECT * FROM audit WHERE " + old + " AND seq > " + last + " ORDER BY seq LIMIT " + PAGE,
                    "DELETE FROM audit WHERE " + old + " AND seq > " + last + " AND seq <= " + (last + records));
        }
        return last;
    }

    private void describe(LoggedLogin login, List<Figures> figures) {
        context.print("A login takes " + login.commits() + " commits and " + login.roundTrips() + " round trips.");
        context.print("Old records  Logins/s  CPU ms  Log bytes  Audit bytes");
        figures.forEach(one -> context.print(String.format(
                Locale.ROOT,
                "%11d %9.0f %7.2f %10.0f %12.0f",
                one.oldRecords(),
                one.loginsPerSecond(),
                one.cpuMs(),
                one.walBytes(),
                one.auditBytes())));
    }

    private Connection connect() throws SQLException {
        return DriverManager.getConnection(
                postgres.url() + "?stringtype=unspecified&currentSchema=" + SCHEMA, Postgres.USER, postgres.password());
    }

    private static void execute(Connection connection, String... statements) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        }
    }

    private static long number(Connection connection, String query) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery(query)) {
            row.next();
            return row.getLong(1);
        }
    }
}
