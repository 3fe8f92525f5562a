package org.ciconia.node.audit;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.web.store.Expiring;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** What was expected and what came, by reference. A stranger may have chosen those words, so they stand beside the chain and go sooner. */
@Component
public record FailureDetails(JdbcClient db, AuditSettings settings, Clock clock) implements Expiring {
    private static final Duration KEPT = Duration.ofDays(90);

    record Detail(String expected, String got) {}

    void keep(Refusal refusal) {
        db.sql(
                        "INSERT INTO failure_details (reference, made_at, expected, got) VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING")
                .params(refusal.reference(), clock.millis(), refusal.expected(), refusal.actual())
                .update();
    }

    Optional<Detail> of(String reference) {
        return db.sql("SELECT expected, got FROM failure_details WHERE reference = ?")
                .param(reference)
                .query((row, number) -> new Detail(row.getString(1), row.getString(2)))
                .optional();
    }

    Instant keptSince() {
        return clock.instant().minus(Collections.min(List.of(KEPT, settings.retention())));
    }

    @Override
    public void removeExpired() {
        db.sql("DELETE FROM failure_details WHERE made_at < ?")
                .param(keptSince().toEpochMilli())
                .update();
    }
}
