package org.ciconia.sensors.readings;

import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;
import javax.sql.DataSource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.ParameterizedPreparedStatementSetter;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** Stores what devices send. The first copy of a reading stays, so a device may send it again. The device must have its row. */
@Component
public final class Readings {
    private static final int BATCH = 1000;

    private final JdbcTemplate db;
    private final TransactionTemplate transaction;

    public Readings(DataSource database) {
        db = new JdbcTemplate(database);
        transaction = new TransactionTemplate(new DataSourceTransactionManager(database));
    }

    /** Stores all or none. */
    public void addSummaries(String mac, List<StationSummary> summaries) {
        String sql = """
                INSERT INTO station_summaries (mac, time, mean_wind, peak_wind, peak_direction, mean_temperature,
                    high_temperature, low_temperature, mean_wind_chill, low_wind_chill)
                VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING
                """;
        insert(sql, summaries, (row, summary) -> fill(row, mac, summary));
    }

    /** Whether that quarter hour is stored with just these values. */
    public boolean holds(String mac, StationSummary summary) {
        String sql = """
                SELECT time FROM station_summaries WHERE mac = ? AND time = ?
                    AND mean_wind IS NOT DISTINCT FROM ? AND peak_wind IS NOT DISTINCT FROM ?
                    AND peak_direction IS NOT DISTINCT FROM ? AND mean_temperature IS NOT DISTINCT FROM ?
                    AND high_temperature IS NOT DISTINCT FROM ? AND low_temperature IS NOT DISTINCT FROM ?
                    AND mean_wind_chill IS NOT DISTINCT FROM ? AND low_wind_chill IS NOT DISTINCT FROM ?
                """;
        return !db.query(sql, row -> fill(row, mac, summary), (row, number) -> row.getLong(1))
                .isEmpty();
    }

    /** Stores all or none. The values of one second may come separately, so they fill its gaps. */
    public void addReadings(String mac, List<MoteReading> readings) {
        String sql = """
                INSERT INTO mote_readings (mac, time, temperature, humidity, light) VALUES (?, ?, ?, ?, ?)
                ON CONFLICT (mac, time) DO UPDATE SET
                    temperature = COALESCE(mote_readings.temperature, excluded.temperature),
                    humidity = COALESCE(mote_readings.humidity, excluded.humidity),
                    light = COALESCE(mote_readings.light, excluded.light)
                """;
        insert(sql, readings, (row, reading) -> {
            identify(row, mac, reading.time().getEpochSecond());
            row.setObject(3, reading.temperature(), Types.DOUBLE);
            row.setObject(4, reading.humidity(), Types.DOUBLE);
            row.setObject(5, reading.light(), Types.DOUBLE);
        });
    }

    private static void fill(PreparedStatement row, String mac, StationSummary summary) throws SQLException {
        identify(row, mac, summary.start().getEpochSecond());
        row.setObject(3, summary.meanWind(), Types.DOUBLE);
        row.setObject(4, summary.peakWind(), Types.DOUBLE);
        row.setObject(5, summary.peakDirection(), Types.INTEGER);
        row.setObject(6, summary.meanTemperature(), Types.DOUBLE);
        row.setObject(7, summary.highTemperature(), Types.DOUBLE);
        row.setObject(8, summary.lowTemperature(), Types.DOUBLE);
        row.setObject(9, summary.meanWindChill(), Types.DOUBLE);
        row.setObject(10, summary.lowWindChill(), Types.DOUBLE);
    }

    private static void identify(PreparedStatement row, String mac, long time) throws SQLException {
        row.setString(1, mac);
        row.setLong(2, time);
    }

    private <T> void insert(String sql, List<T> values, ParameterizedPreparedStatementSetter<T> setter) {
        transaction.executeWithoutResult(status -> db.batchUpdate(sql, values, BATCH, setter));
    }
}
