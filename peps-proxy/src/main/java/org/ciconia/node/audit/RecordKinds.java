package org.ciconia.node.audit;

import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.node.audit.AuditRecord.AuditEvent;
import org.ciconia.web.store.Writes;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** Stores once the texts that the records of many logins have in common. */
@Component
final class RecordKinds {
    private final JdbcClient db;
    private final Writes writes;
    private final Set<Kind> stored = ConcurrentHashMap.newKeySet();

    record Kind(String event, String party, String entityId, String outcome) {
        /** Stands in for one that was deleted. No record verifies with it. */
        static final Kind LOST = new Kind("", "", "", "");

        static Kind of(AuditEvent what) {
            return new Kind(what.event(), what.party(), what.entityId(), what.outcome());
        }

        /** Every instance works out the same one, so they need not agree on a number. */
        long id() {
            return ByteBuffer.wrap(Crypto.sha256(String.join("\0", event, party, entityId, outcome)))
                    .getLong();
        }
    }

    RecordKinds(JdbcClient db, Writes writes) {
        this.db = db;
        this.writes = writes;
    }

    /** Call it in the transaction that stores a record of this kind. */
    void store(Kind kind) {
        if (stored.contains(kind)) {
            return;
        }
        // If someone has edited the row, new records must not take its texts.
        writes.run(
                "DELETE FROM audit_kinds WHERE id = ? AND (event, party, entity_id, outcome) <> (?, ?, ?, ?)",
                kind.id(),
                kind.event(),
                kind.party(),
                kind.entityId(),
                kind.outcome());
        writes.run(
                "INSERT INTO audit_kinds (id, event, party, entity_id, outcome) VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
                kind.id(),
                kind.event(),
                kind.party(),
                kind.entityId(),
                kind.outcome());
        TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
            @Override
            public void afterCommit() {
                stored.add(kind);
            }
        });
    }

    /** A row may be edited, or lost when a PostgreSQL standby takes over. So what we know to be stored is soon checked again. */
    @Scheduled(fixedDelay = 1, timeUnit = TimeUnit.SECONDS)
    void forget() {
        stored.clear();
    }

    Map<Long, Kind> find(Set<Long> ids) {
        if (ids.isEmpty()) {
            return Map.of();
        }
        return db
                .sql("SELECT id, event, party, entity_id, outcome FROM audit_kinds WHERE id IN (:ids)")
                .param("ids", ids)
                .query((row, number) -> Map.entry(
                        row.getLong(1),
                        new Kind(row.getString(2), row.getString(3), row.getString(4), row.getString(5))))
                .list()
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }
}
