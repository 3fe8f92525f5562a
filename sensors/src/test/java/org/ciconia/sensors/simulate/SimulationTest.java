package org.ciconia.sensors.simulate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import javax.sql.DataSource;
import org.ciconia.sensors.database.Database;
import org.ciconia.sensors.device.DeviceKeys;
import org.ciconia.sensors.device.Directory;
import org.ciconia.sensors.device.Kind;
import org.ciconia.sensors.device.Mac;
import org.ciconia.sensors.readings.Readings;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.core.simple.JdbcClient;

class SimulationTest {
    private static final Instant NOW = Instant.parse("2026-07-20T10:20:00Z");

    @Test
    void inventsAHistoryOnceKeepsAddingAndLeavesARealDeviceAlone(@TempDir Path folder) {
        try (var database = Database.sqlite(folder.resolve("sensors.db"))) {
            var flyway = Flyway.configure().dataSource(database);
            new Database().migrations().customize(flyway);
            flyway.load().migrate();
            new DeviceKeys(database).add(new Mac("202"), Kind.MOTE, "Real");
            new DeviceKeys(database).add(new Mac("203"), Kind.STATION, "Real too");
            JdbcClient db = JdbcClient.create(database);

            simulate(database, NOW);
            simulate(database, NOW.plus(Duration.ofHours(1)));

            assertThat(new Directory(database, Clock.systemUTC()).all())
                    .extracting(Directory.Entry::mac, Directory.Entry::state)
                    .containsExactly(
                            tuple("123", "invented"),
                            tuple("201", "invented"),
                            tuple("202", "active"),
                            tuple("203", "active"));
            assertThat(db.sql("SELECT COUNT(*) FROM station_summaries")
                            .query(Integer.class)
                            .single())
                    .isEqualTo(400 * 96 + 4);
            assertThat(db.sql("SELECT MAX(time) FROM station_summaries")
                            .query(Long.class)
                            .single())
                    .isEqualTo(Instant.parse("2026-07-20T11:00:00Z").getEpochSecond());
            assertThat(db.sql("SELECT DISTINCT mac FROM mote_readings")
                            .query(String.class)
                            .list())
                    .containsExactly("201");
        }
    }

    @Test
    void summerIsWarmAndNightIsDark() {
        assertThat(InventedClimate.weather(NOW).meanTemperature()).isBetween(25.0, 38.0);
        assertThat(InventedClimate.weather(Instant.parse("2026-01-20T03:00:00Z"))
                        .meanTemperature())
                .isBetween(0.0, 12.0);
        assertThat(InventedClimate.room(0, NOW).light()).isGreaterThan(300);
        assertThat(InventedClimate.room(0, NOW.plus(Duration.ofHours(12))).light())
                .isZero();
    }

    private static void simulate(DataSource database, Instant now) {
        Clock clock = Clock.fixed(now, ZoneOffset.UTC);
        new Simulation(database, new Readings(database), new Directory(database, clock), clock).catchUp();
    }
}
