package org.ciconia.web.admission;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/** These tests use the real limit of 100,000 open logins. */
class LoginPlacesTest {
    private static final Client CRAWLER = new Client("crawler");
    private static final Client CITIZEN = new Client("citizen");

    private final SingleConnectionDataSource database = new SingleConnectionDataSource("jdbc:sqlite::memory:", true);
    private final JdbcClient db = JdbcClient.create(database);
    private final LoginPlaces places = new LoginPlaces(db, Clock.fixed(Instant.EPOCH, ZoneOffset.UTC), 100_000);

    @BeforeEach
    void migrate() {
        Flyway.configure().dataSource(database).load().migrate();
    }

    @AfterEach
    void close() {
        database.destroy();
    }

    @Test
    void aCrawlerThatHoldsEveryPlaceLosesItsOldestToACitizen() {
        open("crawler", 100_000, String.valueOf(CRAWLER.group()));
        assertThat(places.take(CRAWLER)).isFalse();
        assertThat(places.take(CITIZEN)).isTrue();

        open("citizen", 2, String.valueOf(CITIZEN.group()));
        assertThat(db.sql("SELECT handle FROM logins WHERE expires_at <= 3 ORDER BY handle")
                        .query(String.class)
                        .list())
                .containsExactly("citizen1", "citizen2", "crawler3");
    }

    @Test
    void theManyNetworksOfOneHomeAreHeavyToo() {
        open("home", 100_000, "70000 + n % 256");

        assertThat(places.take(CITIZEN)).isTrue();
    }

    @Test
    void ordinaryLoginsAreNeverEndedForANewOne() {
        open("many", 100_001, "n % 65536");

        assertThat(places.take(CITIZEN)).isFalse();
        assertThat(db.sql("SELECT count(*) FROM logins").query(Integer.class).single())
                .isEqualTo(100_001);
    }

    private void open(String prefix, int count, String group) {
        db.sql(
                        "WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < ?) INSERT INTO logins (handle, version, browser_hash, state, expires_at, client_group) SELECT ? || n, 1, '', '', n, "
                                + group + " FROM numbers")
                .params(count, prefix)
                .update();
        places.count();
    }
}
