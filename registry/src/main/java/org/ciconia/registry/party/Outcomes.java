package org.ciconia.registry.party;

import jakarta.annotation.PreDestroy;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.ciconia.registry.cases.Blame;
import org.ciconia.web.store.Expiring;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Counts logins by how they ended. A success counts for both of its parties, and a failure only against the party that caused it.
 * Counts gather in memory, so that no login waits for them.
 */
@Component
public final class Outcomes implements Expiring {
    public static final String SUCCESS = "success";
    public static final int DAY_HOURS = 24;
    public static final int MONTH_HOURS = 30 * DAY_HOURS;
    static final String ASKED = "asked";
    static final String ANSWERED = "answered";
    private static final long HOUR_MILLIS = Duration.ofHours(1).toMillis();

    private final JdbcClient db;
    private final Clock clock;
    private final Tally byParty;
    private final Tally logins;
    private final Tally messages;
    /** By party, what this instance has seen fail or refused since its last success. */
    private final Map<String, Long> streaks = new ConcurrentHashMap<>();

    private final Set<String> served = ConcurrentHashMap.newKeySet();

    /** @param outcome {@link #SUCCESS} or an error code */
    public record Count(Instant hour, String outcome, long number) {}

    Outcomes(JdbcClient db, Clock clock) {
        this.db = db;
        this.clock = clock;
        this.byParty = new Tally(db, "party_outcomes", "logins", "party", "outcome");
        this.logins = new Tally(db, "login_outcomes", "logins", "requester", "responder", "outcome");
        this.messages = new Tally(db, "party_messages", "messages", "party", "outcome");
    }

    /**
     * For a server that answers by itself, so that a login has only one party.
     *
     * @param outcome {@link #SUCCESS} or an error code
     */
    public void count(String requester, String outcome) {
        if (outcome.equals(SUCCESS)) {
            succeeded(requester, "");
        } else {
            failed(requester, "", outcome, Blame.isCitizensChoice(outcome) ? "" : requester);
        }
    }

    /** @param responder empty if none was asked */
    public void succeeded(String requester, String responder) {
        logins.add(requester, responder, SUCCESS);
        Stream.of(requester, responder).filter(party -> !party.isEmpty()).forEach(party -> {
            served.add(party);
            streaks.remove(party);
            byParty.add(party, SUCCESS);
        });
    }

    /** @param culprit empty if no party caused it */
    public void failed(String requester, String responder, String code, String culprit) {
        logins.add(requester, responder, code);
        blame(culprit, code);
    }

    /**
     * Counts a failure against a party, whether or not it has ended a login.
     *
     * @param culprit empty if no party caused it
     */
    public void blame(String culprit, String code) {
        if (!culprit.isEmpty()) {
            byParty.add(culprit, code);
            streaks.merge(culprit, 1L, Long::sum);
        }
    }

    public void asked(String responder) {
        messages.add(responder, ASKED);
    }

    public void answered(String responder) {
        messages.add(responder, ANSWERED);
    }

    /** Anyone can send a message in a party's name, so these stay apart from the party's own failures. */
    public void refusedInNameOf(String party, String code) {
        messages.add(party, code);
        streaks.merge(party, 1L, Long::sum);
    }

    public long failuresSinceSuccess(String party) {
        return streaks.getOrDefault(party, 0L);
    }

    /** Whether a login with it has ever succeeded, so that someone holds identifiers that depend on it. */
    boolean hasServed(String party) {
        return served.contains(party)
                || db.sql("SELECT 1 FROM served_parties WHERE name = ?")
                        .param(party)
                        .query(Integer.class)
                        .optional()
                        .isPresent();
    }

    /** The last day's counts, the most frequent first. */
    public Map<String, Long> of(String party) {
        return ranked(db.sql(
                        "SELECT outcome, sum(logins) FROM party_outcomes WHERE party = ? AND hour > ? GROUP BY 1 ORDER BY 2 DESC, 1")
                .params(party, hour() - DAY_HOURS));
    }

    /** The successful logins with each other party in the last 30 days, by its name, the most frequent first. */
    public Map<String, Long> partnersOf(String party) {
        return ranked(db.sql("""
                SELECT CASE WHEN requester = :party THEN responder ELSE requester END, sum(logins) FROM login_outcomes
                WHERE hour > :since AND outcome = 'success' AND responder <> '' AND :party IN (requester, responder)
                GROUP BY 1 ORDER BY 2 DESC, 1""").param("party", party).param("since", hour() - MONTH_HOURS));
    }

    /** By name, each party that had any in these last hours. The current hour is one of them. */
    public Map<String, Traffic> traffic(int hours) {
        save();
        Map<String, Map<String, Long>> ended = perParty("party_outcomes", "logins", hours);
        Map<String, Map<String, Long>> exchanged = perParty("party_messages", "messages", hours);
        Map<String, Traffic> all = new HashMap<>();
        Stream.concat(ended.keySet().stream(), exchanged.keySet().stream())
                .distinct()
                .forEach(party -> all.put(
                        party,
                        Traffic.of(ended.getOrDefault(party, Map.of()), exchanged.getOrDefault(party, Map.of()))));
        return all;
    }

    /** The logins that ended in the last 30 days. */
    public List<Count> loginsByHour() {
        return byHour("SELECT hour, outcome, sum(logins) FROM login_outcomes WHERE hour > ? GROUP BY 1, 2");
    }

    /** The messages in a party's name that were refused in the last 30 days. */
    public List<Count> refusalsByHour() {
        return byHour("SELECT hour, outcome, sum(messages) FROM party_messages WHERE hour > ? AND outcome NOT IN ('"
                + ASKED + "', '" + ANSWERED + "') GROUP BY 1, 2");
    }

    @Override
    public void removeExpired() {
        save();
        byParty.forgetUpTo(hour() - DAY_HOURS);
        logins.forgetUpTo(hour() - MONTH_HOURS);
        messages.forgetUpTo(hour() - MONTH_HOURS);
    }

    @PreDestroy
    synchronized void save() {
        for (String party : List.copyOf(served)) {
            db.sql("INSERT INTO served_parties (name) VALUES (?) ON CONFLICT DO NOTHING")
                    .param(party)
                    .update();
            served.remove(party);
        }
        Stream.of(byParty, logins, messages).forEach(tally -> tally.save(hour()));
    }

    private Map<String, Long> ranked(JdbcClient.StatementSpec query) {
        save();
        Map<String, Long> counts = new LinkedHashMap<>();
        query.query(row -> {
            counts.put(row.getString(1), row.getLong(2));
        });
        return counts;
    }

    private Map<String, Map<String, Long>> perParty(String table, String column, int hours) {
        Map<String, Map<String, Long>> counts = new HashMap<>();
        db.sql("SELECT party, outcome, sum(" + column + ") FROM " + table
                        + " WHERE hour > ? GROUP BY 1, 2 ORDER BY 3 DESC, 2")
                .param(hour() - hours)
                .query(row -> {
                    counts.computeIfAbsent(row.getString(1), party -> new LinkedHashMap<>())
                            .put(row.getString(2), row.getLong(3));
                });
        return counts;
    }

    private List<Count> byHour(String sql) {
        save();
        return db.sql(sql)
                .param(hour() - MONTH_HOURS)
                .query((row, number) ->
                        new Count(Instant.ofEpochMilli(row.getLong(1) * HOUR_MILLIS), row.getString(2), row.getLong(3)))
                .list();
    }

    private long hour() {
        return clock.millis() / HOUR_MILLIS;
    }
}
