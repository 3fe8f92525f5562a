package org.ciconia.sensors.readings;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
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

    /** The direction is that of the first of the highest peaks. A mean of directions would make south of 359° and 1°. */
    private static final String WEATHER_OF_STEP = """
            SELECT min(time), avg(mean_wind), max(peak_wind),
                (SELECT peak_direction FROM station_summaries
                    WHERE IN_STEP AND peak_wind IS NOT NULL
                    ORDER BY peak_wind DESC, time LIMIT 1),
                avg(mean_temperature), max(high_temperature), min(low_temperature), avg(mean_wind_chill), min(low_wind_chill)
            FROM station_summaries WHERE IN_STEP
            """;

    private static final String ROOM_OF_STEP = """
            SELECT min(time), avg(temperature), avg(humidity), avg(light)
            FROM mote_readings WHERE IN_STEP
            """;

    private final StepQuery<StationSummary> weather;
    private final StepQuery<MoteReading> room;
    private final JdbcClient db;

    public History(DataSource database) {
        weather = new StepQuery<>(database, WEATHER_OF_STEP, (row, number) -> summary(row));
        room = new StepQuery<>(database, ROOM_OF_STEP, (row, number) -> reading(row));
        db = JdbcClient.create(database);
    }

    public List<Step<StationSummary>> ofStation(String mac, Span span) {
        return weather.run(mac, span);
    }

    public List<Step<MoteReading>> ofMote(String mac, Span span) {
        return room.run(mac, span);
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

    private static @Nullable Double number(ResultSet row, int column) throws SQLException {
        double value = row.getDouble(column);
        return row.wasNull() ? null : value;
    }
}
