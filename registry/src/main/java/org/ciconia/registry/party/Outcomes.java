package org.ciconia.registry.party;

import jakarta.annotation.PreDestroy;
import java.time.Clock;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.ciconia.web.store.Expiring;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Counts each party's logins by how they ended. Counts gather in memory, so that no login waits for them. */
@Component
public final class Outcomes implements Expiring {
    public static final String SUCCESS = "success";
    private static final int HOURS_KEPT = 24;
    private static final int MONTH_HOURS = 30 * 24;

    private final JdbcClient db;
    private final Clock clock;
    private final Map<Key, Long> unsaved = new ConcurrentHashMap<>();
    private final Map<Route, Long> unsavedLogins = new ConcurrentHashMap<>();

    private record Key(String party, String outcome) {}

    private record Route(String requester, String responder, String outcome) {}

    Outcomes(JdbcClient db, Clock clock) {
        this.db = db;
        this.clock = clock;
    }

    /** @param outcome {@link #SUCCESS} or a problem's code */
    public void count(String party, String outcome) {
        unsaved.merge(new Key(party, outcome), 1L, Long::sum);
    }

    /** @param responder empty if none was asked */
    public void countLogin(String requester, String responder, String outcome) {
        unsavedLogins.merge(new Route(requester, responder, outcome), 1L, Long::sum);
    }

    /** The successful logins with each other party in the last 30 days, by its name, the most frequent first. */
    public Map<String, Long> partnersOf(String party) {
        save();
        Map<String, Long> counts = new LinkedHashMap<>();
        db.sql("""
                SELECT CASE WHEN requester = :party THEN responder ELSE requester END AS partner, sum(logins) AS total
                FROM login_outcomes
                WHERE hour > :since AND outcome = 'success' AND responder <> '' AND :party IN (requester, responder)
                GROUP BY 1 ORDER BY total DESC, partner""")
                .param("party", party)
                .param("since", hour() - MONTH_HOURS)
                .query((row, number) -> Map.entry(row.getString("partner"), row.getLong("total")))
                .list()
                .forEach(entry -> counts.put(entry.getKey(), entry.getValue()));
        return counts;
    }

    /** Whether a login with it has ever succeeded, so that someone holds identifiers that depend on it. */
    boolean hasServed(String party) {
        return unsaved.containsKey(new Key(party, SUCCESS))
                || db.sql("SELECT 1 FROM served_parties WHERE name = ?")
                        .param(party)
                        .query(Integer.class)
                        .optional()
                        .isPresent();
    }

    /** The last day's counts, the most frequent first. */
    public Map<String, Long> of(String party) {
        save();
        Map<String, Long> counts = new LinkedHashMap<>();
        db.sql(
                        "SELECT outcome, sum(logins) AS total FROM party_outcomes WHERE party = ? AND hour > ? GROUP BY outcome ORDER BY total DESC")
                .params(party, hour() - HOURS_KEPT)
                .query((row, number) -> Map.entry(row.getString("outcome"), row.getLong("total")))
                .list()
                .forEach(entry -> counts.put(entry.getKey(), entry.getValue()));
        return counts;
    }

    @Override
    public void removeExpired() {
        save();
        db.sql("DELETE FROM party_outcomes WHERE hour <= ?")
                .param(hour() - HOURS_KEPT)
                .update();
        db.sql("DELETE FROM login_outcomes WHERE hour <= ?")
                .param(hour() - MONTH_HOURS)
                .update();
    }

    @PreDestroy
    synchronized void save() {
        for (Route route : List.copyOf(unsavedLogins.keySet())) {
            db.sql("""
                    INSERT INTO login_outcomes (hour, requester, responder, outcome, logins) VALUES (?, ?, ?, ?, ?)
                    ON CONFLICT (hour, requester, responder, outcome) DO UPDATE SET logins = login_outcomes.logins + excluded.logins""")
                    .params(hour(), route.requester(), route.responder(), route.outcome())
                    .param(Objects.requireNonNull(unsavedLogins.remove(route)))
                    .update();
        }
        for (Key key : List.copyOf(unsaved.keySet())) {
            if (key.outcome().equals(SUCCESS)) {
                db.sql("INSERT INTO served_parties (name) VALUES (?) ON CONFLICT DO NOTHING")
                        .param(key.party())
                        .update();
            }
            db.sql("""
                    INSERT INTO party_outcomes (party, hour, outcome, logins) VALUES (?, ?, ?, ?)
                    ON CONFLICT (party, hour, outcome) DO UPDATE SET logins = party_outcomes.logins + excluded.logins""")
                    .params(key.party(), hour(), key.outcome(), Objects.requireNonNull(unsaved.remove(key)))
                    .update();
        }
    }

    private long hour() {
        return clock.millis() / Duration.ofHours(1).toMillis();
    }
}
