package org.ciconia.web.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import javax.sql.DataSource;
import org.ciconia.identity.model.Limits;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

class JdbcReplayCacheTest {
    private static final Instant START = Instant.parse("2026-12-24T12:00:00Z");

    @Test
    void onlyTheFirstStartAfterARestoreWaitsAndOnlyForTheSkew(@TempDir Path folder) {
        DataSource database = new DriverManagerDataSource("jdbc:sqlite:" + folder.resolve("node.db"));
        Flyway.configure().dataSource(database).load().migrate();
        JdbcClient db = JdbcClient.create(database);
        db.sql("INSERT INTO deployment (id, demo) VALUES (1, FALSE)").update();
        assertThat(startedAfter(0, db).whyNotReady()).isEmpty();

        db.sql("UPDATE deployment SET forgotten_until = NULL").update();

        assertThat(startedAfter(0, db).whyNotReady()).contains("just-restored");
        assertThat(startedAfter(61, db).forgottenUntil()).isEqualTo(START.plusSeconds(60));
        assertThat(startedAfter(61, db).whyNotReady()).isEmpty();
    }

    private static JdbcReplayCache startedAfter(int seconds, JdbcClient db) {
        return new JdbcReplayCache(db, Clock.fixed(START.plusSeconds(seconds), ZoneOffset.UTC), Limits.DEFAULT);
    }
}
