package org.ciconia.sensors.readings;

import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.ciconia.sensors.database.Database;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.RowMapper;

/**
 * Runs one aggregate for each step of a span, each over its own stretch of the index. GROUP BY would sort every row first, and
 * SQLite could not tell it where a local day begins.
 */
final class StepQuery<T> {
    private final JdbcTemplate db;
    private final boolean sqlite;
    private final String aggregate;
    private final RowMapper<T> mapper;

    /** @param aggregate has IN_STEP for the condition, and a first column that is NULL if no row meets it */
    StepQuery(DataSource database, String aggregate, RowMapper<T> mapper) {
        this.db = new JdbcTemplate(database);
        this.sqlite = Database.isSqlite(database);
        this.aggregate = aggregate;
        this.mapper = mapper;
    }

    List<Step<T>> run(String mac, Span span) {
        List<ZonedDateTime> starts = span.steps();
        long[] edges = Stream.concat(starts.stream(), Stream.of(span.end()))
                .mapToLong(ZonedDateTime::toEpochSecond)
                .toArray();
        return sqlite ? oneByOne(mac, starts, edges) : together(mac, starts, edges);
    }

    /** SQLite has no lateral join, but it runs in this process, where a call costs next to nothing. */
    private List<Step<T>> oneByOne(String mac, List<ZonedDateTime> starts, long[] edges) {
        List<Step<T>> steps = new ArrayList<>();
        db.execute(aggregate.replace("IN_STEP", "mac = ?1 AND time >= ?2 AND time < ?3"), (PreparedStatement query) -> {
            for (int step = 0; step < starts.size(); step++) {
                query.setString(1, mac);
                query.setLong(2, edges[step]);
                query.setLong(3, edges[step + 1]);
                try (ResultSet row = query.executeQuery()) {
                    row.next();
                    steps.add(step(starts.get(step), row));
                }
            }
            return steps;
        });
        return steps;
    }

    private List<Step<T>> together(String mac, List<ZonedDateTime> starts, long[] edges) {
        String sql =
                "SELECT found.* FROM (SELECT ? AS device, * FROM unnest(?, ?) AS edges (since, until)) step, LATERAL ("
                        + aggregate.replace("IN_STEP", "mac = step.device AND time >= step.since AND time < step.until")
                        + ") found ORDER BY step.since";
        return db.query(
                sql,
                (row, step) -> step(starts.get(step), row),
                mac,
                Arrays.copyOf(edges, starts.size()),
                Arrays.copyOfRange(edges, 1, edges.length));
    }

    private Step<T> step(ZonedDateTime start, ResultSet row) throws SQLException {
        return new Step<>(start, row.getObject(1) == null ? null : mapper.mapRow(row, 0));
    }
}
