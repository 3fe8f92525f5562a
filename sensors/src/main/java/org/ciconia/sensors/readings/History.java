package org.ciconia.sensors.readings;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Reads what one device has sent, step by step. Steps are formed here and not in SQL, since SQLite knows no time zones. */
@Component
public final class History {
    private static final String SUMMARIES = """
            SELECT time, mean_wind, peak_wind, peak_direction, mean_temperature, high_temperature, low_temperature,
                mean_wind_chill, low_wind_chill
            FROM station_summaries WHERE mac = :mac
            """;
    private static final String READINGS =
            "SELECT time, temperature, humidity, light FROM mote_readings WHERE mac = :mac\n";

    private final JdbcClient db;

    public History(DataSource database) {
        db = JdbcClient.create(database);
    }

    public List<Step<StationSummary>> ofStation(String mac, Span span) {
        List<StationSummary> rows = within(span, SUMMARIES, mac, (row, number) -> summary(row));
        return inSteps(span, rows, StationSummary::start, StationSummary::of);
    }

    public List<Step<MoteReading>> ofMote(String mac, Span span) {
        List<MoteReading> rows = within(span, READINGS, mac, (row, number) -> reading(row));
        return inSteps(span, rows, MoteReading::time, MoteReading::meanOf);
    }

    public Optional<StationSummary> latestOfStation(String mac) {
        return db.sql(SUMMARIES + "ORDER BY time DESC LIMIT 1")
                .param("mac", mac)
                .query((row, number) -> summary(row))
                .optional();
    }

    /** A mote may send each sensor's value on its own, so this joins those of its last quarter hour. */
    public Optional<MoteReading> latestOfMote(String mac) {
        return db
                .sql(READINGS
                        + "AND time > (SELECT max(time) FROM mote_readings WHERE mac = :mac) - :seconds ORDER BY time")
                .param("mac", mac)
                .param("seconds", Span.QUARTER_HOUR.toSeconds())
                .query((row, number) -> reading(row))
                .list()
                .stream()
                .reduce(MoteReading::updatedBy);
    }

    private <T> List<T> within(Span span, String select, String mac, RowMapper<T> mapper) {
        return db.sql(select + "AND time >= :start AND time < :end ORDER BY time")
                .param("mac", mac)
                .param("start", span.start().toEpochSecond())
                .param("end", span.end().toEpochSecond())
                .query(mapper)
                .list();
    }

    private static <T> List<Step<T>> inSteps(
            Span span, List<T> rows, Function<T, Instant> time, Function<List<T>, T> summary) {
        List<ZonedDateTime> starts = span.steps();
        List<Step<T>> steps = new ArrayList<>();
        int next = 0;
        for (int step = 0; step < starts.size(); step++) {
            Instant end = (step + 1 < starts.size() ? starts.get(step + 1) : span.end()).toInstant();
            int first = next;
            while (next < rows.size() && time.apply(rows.get(next)).isBefore(end)) {
                next++;
            }
            steps.add(new Step<>(starts.get(step), first == next ? null : summary.apply(rows.subList(first, next))));
        }
        return steps;
    }

    private static StationSummary summary(ResultSet row) throws SQLException {
        Double direction = number(row, 4);
        return new StationSummary(
                Instant.ofEpochSecond(row.getLong(1)),
                number(row, 2),
                number(row, 3),
                direction == null ? null : direction.intValue(),
                number(row, 5),
                number(row, 6),
                number(row, 7),
                number(row, 8),
                number(row, 9));
    }

    private static MoteReading reading(ResultSet row) throws SQLException {
        return new MoteReading(Instant.ofEpochSecond(row.getLong(1)), number(row, 2), number(row, 3), number(row, 4));
    }

    /** JDBC reads NULL as zero. Asking only then saves SQLite's driver a native call for nearly every value. */
    private static @Nullable Double number(ResultSet row, int column) throws SQLException {
        double value = row.getDouble(column);
        return value == 0 && row.wasNull() ? null : value;
    }
}
