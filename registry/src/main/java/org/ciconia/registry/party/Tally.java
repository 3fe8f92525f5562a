package org.ciconia.registry.party;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Counts that gather in memory, and are then added to the current hour's rows of one table. */
final class Tally {
    private final JdbcClient db;
    private final String table;
    private final String upsert;
    private final Map<List<String>, Long> unsaved = new ConcurrentHashMap<>();

    /** @param keys with {@code hour}, the columns of the table's primary key */
    Tally(JdbcClient db, String table, String countColumn, String... keys) {
        this.db = db;
        this.table = table;
        this.upsert = """
                INSERT INTO %1$s (%3$s, hour, %2$s) VALUES (%4$s?, ?)
                ON CONFLICT (%3$s, hour) DO UPDATE SET %2$s = %1$s.%2$s + excluded.%2$s""".formatted(
                table, countColumn, String.join(", ", keys), String.join("", Collections.nCopies(keys.length, "?, ")));
    }

    void add(String... key) {
        unsaved.merge(List.of(key), 1L, Long::sum);
    }

    /** Only one thread may save at a time. What could not be written waits for the next try. */
    void save(long hour) {
        Map.copyOf(unsaved).forEach((key, count) -> {
            db.sql(upsert).params(key).param(hour).param(count).update();
            unsaved.computeIfPresent(key, (same, now) -> now.equals(count) ? null : now - count);
        });
    }

    void forgetUpTo(long hour) {
        db.sql("DELETE FROM " + table + " WHERE hour <= ?").param(hour).update();
    }
}
