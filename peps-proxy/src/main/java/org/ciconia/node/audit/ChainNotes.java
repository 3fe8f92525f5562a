package org.ciconia.node.audit;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Each instance notes in its own chain where the others end. So one chain cannot be removed, or wound back, with its seals. */
@Component
record ChainNotes(AuditStore store, AuditTrail trail, JdbcClient db) {
    private static final String EVENT = "chain-seen";

    @Scheduled(initialDelay = 1, fixedDelay = 10, timeUnit = TimeUnit.MINUTES)
    void note() {
        trail.append(store.sealedInstances().stream()
                .filter(other -> !other.equals(trail.instance()))
                .flatMap(other -> store
                        .sealed(other, AuditStore.Side.END)
                        .filter(end -> store.last(other).isPresent())
                        .map(end -> new Event("", EVENT, "", other, String.valueOf(end.seq()), end.mac(), "noted", ""))
                        .stream())
                .toList());
    }

    /** The highest record number that was noted of each instance. A note that was tampered with fails its own chain. */
    Map<String, Long> highest() {
        Map<String, Long> noted = new HashMap<>();
        db.sql("SELECT entity_id, message_id FROM audit WHERE event = ?")
                .param(EVENT)
                .query(row -> {
                    String number = row.getString(2);
                    noted.merge(row.getString(1), number.matches("\\d{1,18}") ? Long.parseLong(number) : 0, Math::max);
                });
        return noted;
    }
}
