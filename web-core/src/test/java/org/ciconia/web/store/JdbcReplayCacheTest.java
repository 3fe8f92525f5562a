package org.ciconia.web.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.ciconia.identity.model.Limits;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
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
        assertThat(startedAfter(0, database).whyNotReady()).isEmpty();

        db.sql("UPDATE deployment SET forgotten_until = NULL").update();

        assertThat(startedAfter(0, database).whyNotReady()).contains("just-restored");
        assertThat(startedAfter(61, database).forgottenUntil()).isEqualTo(START.plusSeconds(60));
        assertThat(startedAfter(61, database).whyNotReady()).isEmpty();
    }

    @Test
    void aCopyAtAnotherInstanceIsRefusedWhenItIsSpentAndEarlyFromThenOn(@TempDir Path folder) {
        DataSource database = new DriverManagerDataSource("jdbc:sqlite:" + folder.resolve("node.db"));
        Flyway.configure().dataSource(database).load().migrate();
        JdbcClient.create(database)
                .sql("INSERT INTO deployment (id, demo) VALUES (1, FALSE)")
                .update();
        JdbcReplayCache one = startedAfter(0, database);
        JdbcReplayCache other = startedAfter(0, database);
        Supplier<Refusal> replayed = () -> new Refusal(ErrorCode.MESSAGE_REPLAYED, "a new one", "a copy");

        one.spend("idp", "_1", START, replayed);

        assertThatThrownBy(() -> other.spend("idp", "_1", START, replayed)).hasMessageContaining("a copy");
        assertThat(other.recalls("idp", "_1")).isTrue();

        // As after a step that was rolled back.
        JdbcClient.create(database).sql("DELETE FROM seen_messages").update();
        assertThat(one.recalls("idp", "_1")).isFalse();
    }

    private static JdbcReplayCache startedAfter(int seconds, DataSource database) {
        return new JdbcReplayCache(
                JdbcClient.create(database),
                new Writes(database),
                Clock.fixed(START.plusSeconds(seconds), ZoneOffset.UTC),
                Limits.DEFAULT);
    }
}
