package org.ciconia.sensors.benchmark;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.ciconia.sensors.database.Database;
import org.ciconia.sensors.device.Kind;
import org.ciconia.sensors.readings.QuarterHours;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Fills an empty database by SQL. Rows go in by time and not by device, so that they lie as a real server's would. */
record Filling(DataSource database, int devices) {
    private static final Duration CHUNK = Duration.ofDays(30);

    private static final String QUARTERS = """
            WITH RECURSIVE quarters (time) AS (
                SELECT CAST(:start AS BIGINT) UNION ALL SELECT time + :step FROM quarters WHERE time + :step < :end)
            """;
    private static final String SUMMARIES = QUARTERS + """
            INSERT INTO station_summaries
            SELECT mac, time, time % 97 * 0.1, time % 97 * 0.1 + 2.5, time % 359, time % 311 * 0.1, time % 311 * 0.1 + 0.4,
                time % 311 * 0.1 - 0.4, time % 293 * 0.1, time % 293 * 0.1 - 0.7
            FROM quarters CROSS JOIN devices WHERE kind = 'station' ORDER BY time
            """;
    private static final String READINGS = QUARTERS + """
            INSERT INTO mote_readings
            SELECT mac, time, 18.05 + time % 83 * 0.1, 35.05 + time % 307 * 0.1, time % 701 + 0.5
            FROM quarters CROSS JOIN devices WHERE kind = 'mote' ORDER BY time
            """;

    /** Every other device is a station. */
    List<String> macs(Kind kind) {
        return IntStream.rangeClosed(1, devices)
                .filter(number -> (number % 2 == 1) == (kind == Kind.STATION))
                .mapToObj(String::valueOf)
                .toList();
    }

    /** Returns the number of rows. */
    long fill(Instant start, Instant end) {
        JdbcClient db = JdbcClient.create(database);
        for (Kind kind : Kind.values()) {
            macs(kind)
                    .forEach(mac -> db.sql("INSERT INTO devices (mac, kind, name, invented) VALUES (?, ?, ?, TRUE)")
                            .params(mac, kind.word(), "Benchmark " + mac)
                            .update());
        }
        List<String> postgresTables =
                Database.isSqlite(database) ? List.of() : List.of("station_summaries", "mote_readings");
        for (String table : postgresTables) {
            // The log and the check of each row's device cost most of the filling, and no query needs either.
            db.sql("ALTER TABLE %1$s DROP CONSTRAINT %1$s_mac_fkey, SET UNLOGGED".formatted(table))
                    .update();
        }
        long rows = 0;
        for (Instant from = start; from.isBefore(end); from = from.plus(CHUNK)) {
            for (String insert : List.of(SUMMARIES, READINGS)) {
                rows += db.sql(insert)
                        .param("start", from.getEpochSecond())
                        .param("end", Math.min(from.plus(CHUNK).getEpochSecond(), end.getEpochSecond()))
                        .param("step", QuarterHours.LENGTH.toSeconds())
                        .update();
            }
        }
        // Over ten years, autovacuum would have done this.
        postgresTables.forEach(table -> db.sql("VACUUM ANALYZE " + table).update());
        return rows;
    }
}
