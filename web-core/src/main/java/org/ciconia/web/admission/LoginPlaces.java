package org.ciconia.web.admission;

import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.time.Clock;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import org.ciconia.web.settings.LimitSettings;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Bounds the unfinished logins of all instances together. When room runs out, the heaviest client's oldest logins end. */
@Component
final class LoginPlaces {
    /** A client that holds fewer than one in this many places counts as ordinary, and its logins are never ended to make room. */
    private static final int HEAVY_SHARE = 5000;

    private final JdbcClient db;
    private final Clock clock;
    private final int places;
    private final AtomicLong taken = new AtomicLong();

    /** By {@link Client#group}. It is filled only when room is short. */
    private volatile Map<Integer, Long> heavy = Map.of();

    @org.springframework.beans.factory.annotation.Autowired
    LoginPlaces(JdbcClient db, Clock clock, LimitSettings limits, PrometheusMeterRegistry metrics) {
        this(db, clock, limits.logins());
        metrics.gauge("ciconia.logins.in.progress", taken);
    }

    LoginPlaces(JdbcClient db, Clock clock, int places) {
        this.db = db;
        this.clock = clock;
        this.places = places;
    }

    boolean take(Client client) {
        Map<Integer, Long> known = heavy;
        if (taken.get() >= places
                && (known.isEmpty() || 2 * known.getOrDefault(client.group(), 0L) > Collections.max(known.values()))) {
            return false;
        }
        taken.incrementAndGet();
        return true;
    }

    @Scheduled(fixedDelay = 2, timeUnit = TimeUnit.SECONDS)
    void count() {
        long counted = db.sql("SELECT count(*) FROM logins WHERE expires_at > ?")
                .param(clock.millis())
                .query(Long.class)
                .single();
        heavy = counted < places / 2 ? Map.of() : heavyClients();
        List<Integer> heaviestFirst = heavy.entrySet().stream()
                .sorted(Map.Entry.<Integer, Long>comparingByValue().reversed())
                .map(Map.Entry::getKey)
                .toList();
        for (int i = 0; i < heaviestFirst.size() && counted > places; i++) {
            counted -= db.sql(
                            "DELETE FROM logins WHERE handle IN (SELECT handle FROM logins WHERE client_group = ? AND expires_at > ? ORDER BY expires_at LIMIT ?)")
                    .params(heaviestFirst.get(i), clock.millis(), counted - places)
                    .update();
        }
        taken.set(counted);
    }

    private Map<Integer, Long> heavyClients() {
        return db
                .sql(
                        "SELECT client_group, count(*) FROM logins WHERE expires_at > ? AND client_group IS NOT NULL GROUP BY client_group HAVING count(*) > ?")
                .params(clock.millis(), Math.max(1, places / HEAVY_SHARE))
                .query((row, number) -> Map.entry(row.getInt(1), row.getLong(2)))
                .list()
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }
}
