package org.ciconia.sensors.readings;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Reads what one device has sent, step by step. */
@Component
public final class History {
    private static final String SUMMARIES = """
            SELECT time, mean_wind, peak_wind, peak_direction, mean_temperature, high_temperature, low_temperature,
                mean_wind_chill, low_wind_chill
            FROM station_summaries WHERE mac = :mac
            """;
    private static final String READINGS =
            "SELECT time, temperature, humidity, light FROM mote_readings WHERE mac = :mac\n";
    private static final String MEANS = """
            SELECT time - (time - :start) % :step, avg(temperature), avg(humidity), avg(light)
            FROM mote_readings WHERE mac = :mac AND time >= :start AND time < :end GROUP BY 1
            """;

    private final JdbcClient db;

    public History(DataSource database) {
        db = JdbcClient.create(database);
    }

    public List<Step<StationSummary>> ofStation(String mac, Span span) {
        NavigableMap<Instant, List<StationSummary>> parts = new TreeMap<>();
        List<ZonedDateTime> steps = span.steps();
        steps.forEach(step -> parts.put(step.toInstant(), new ArrayList<>()));
        db.sql(SUMMARIES + "AND time >= :start AND time < :end ORDER BY time")
                .param("mac", mac)
                .param("start", span.start().toEpochSecond())
                .param("end", span.end().toEpochSecond())
                .query((row, number) -> summary(row))
                .list()
                .forEach(summary -> parts.floorEntry(summary.start()).getValue().add(summary));
        return steps.stream()
                .map(step -> {
                    List<StationSummary> within = parts.getOrDefault(step.toInstant(), List.of());
                    return new Step<>(step, within.isEmpty() ? null : StationSummary.of(within));
                })
                .toList();
    }

    /** The database takes the means, because a mote may send any number of readings in a step. */
    public List<Step<MoteReading>> ofMote(String mac, Span span) {
        Map<Instant, MoteReading> means = new HashMap<>();
        for (Span.EvenSteps run : span.evenSteps()) {
            db.sql(MEANS)
                    .param("mac", mac)
                    .param("start", run.start())
                    .param("end", run.end())
                    .param("step", run.step())
                    .query((row, number) -> reading(row))
                    .list()
                    .forEach(mean -> means.put(mean.time(), mean));
        }
        return span.steps().stream()
                .map(step -> new Step<>(step, means.get(step.toInstant())))
                .toList();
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
                .param("seconds", QuarterHours.LENGTH.toSeconds())
                .query((row, number) -> reading(row))
                .list()
                .stream()
                .reduce(MoteReading::updatedBy);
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
