package org.ciconia.sensors.ingest;

import java.sql.Types;
import java.util.List;
import javax.sql.DataSource;
import org.ciconia.sensors.device.Mac;
import org.ciconia.sensors.readings.MoteReading;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** Completes stored readings, since a mote may send the values of one moment in separate messages. A stored value stays. */
@Component
final class MoteGaps {
    private final JdbcTemplate db;
    private final TransactionTemplate transaction;

    MoteGaps(DataSource database) {
        db = new JdbcTemplate(database);
        transaction = new TransactionTemplate(new DataSourceTransactionManager(database));
    }

    void fill(Mac mote, List<MoteReading> readings) {
        String sql = """
                UPDATE mote_readings
                SET temperature = COALESCE(temperature, ?), humidity = COALESCE(humidity, ?), light = COALESCE(light, ?)
                WHERE mac = ? AND time = ?
                """;
        transaction.executeWithoutResult(status -> db.batchUpdate(sql, readings, readings.size(), (row, reading) -> {
            row.setObject(1, reading.temperature(), Types.DOUBLE);
            row.setObject(2, reading.humidity(), Types.DOUBLE);
            row.setObject(3, reading.light(), Types.DOUBLE);
            row.setString(4, mote.text());
            row.setLong(5, reading.time().getEpochSecond());
        }));
    }
}
