package org.ciconia.sensors.readings;

import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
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

    /** Returns false, and changes nothing, if that quarter hour is already stored. */
    public boolean add(String mac, StationSummary summary) {
        return addSummaries(mac, List.of(summary)) == 1;
    }

    /** Returns false, and changes nothing, if a reading of that second is already stored. */
    public boolean add(String mac, MoteReading reading) {
        return addReadings(mac, List.of(reading)) == 1;
    }

    /** Stores all or none, and returns how many were new. */
    public int addSummaries(String mac, List<StationSummary> summaries) {
        String sql = """
                INSERT INTO station_summaries (mac, time, mean_wind, peak_wind, peak_direction, mean_temperature,
                    high_temperature, low_temperature, mean_wind_chill, low_wind_chill)
                VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING
                """;
        return insert(sql, summaries, (row, summary) -> {
            identify(row, mac, summary.start().getEpochSecond());
            row.setObject(3, summary.meanWind(), Types.DOUBLE);
            row.setObject(4, summary.peakWind(), Types.DOUBLE);
            row.setObject(5, summary.peakDirection(), Types.INTEGER);
            row.setObject(6, summary.meanTemperature(), Types.DOUBLE);
            row.setObject(7, summary.highTemperature(), Types.DOUBLE);
            row.setObject(8, summary.lowTemperature(), Types.DOUBLE);
            row.setObject(9, summary.meanWindChill(), Types.DOUBLE);
            row.setObject(10, summary.lowWindChill(), Types.DOUBLE);
        });
    }

    /** Stores all or none, and returns how many were new. */
    public int addReadings(String mac, List<MoteReading> readings) {
        String sql = """
                INSERT INTO mote_readings (mac, time, temperature, humidity, light)
                VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING
                """;
        return insert(sql, readings, (row, reading) -> {
            identify(row, mac, reading.time().getEpochSecond());
            row.setObject(3, reading.temperature(), Types.DOUBLE);
            row.setObject(4, reading.humidity(), Types.DOUBLE);
            row.setObject(5, reading.light(), Types.DOUBLE);
        });
    }

    private static void identify(PreparedStatement row, String mac, long time) throws SQLException {
        row.setString(1, mac);
        row.setLong(2, time);
    }

    private <T> int insert(String sql, List<T> values, ParameterizedPreparedStatementSetter<T> setter) {
        int[][] counts = transaction.execute(status -> db.batchUpdate(sql, values, BATCH, setter));
        return Arrays.stream(Objects.requireNonNull(counts))
                .flatMapToInt(Arrays::stream)
                .sum();
    }
}
