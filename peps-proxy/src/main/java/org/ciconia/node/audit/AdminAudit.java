package org.ciconia.node.audit;

import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.ciconia.identity.crypto.Certificates;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.identity.crypto.KeyRing;
import org.ciconia.identity.crypto.Keys;
import org.ciconia.node.audit.AuditRecord.AuditEvent;
import org.ciconia.web.admin.AuditLog;
import org.ciconia.web.store.Tickets;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Puts into the chain what administrators do, and each change of the node's parties, keys and trust. */
@Component
public final class AdminAudit implements AuditLog {
    /** If an instance claims a change and does not record it within this time, another instance takes it over. */
    private static final Duration CLAIM = Duration.ofMinutes(1);

    private static final Duration FOR_GOOD = Duration.ofDays(36_500);

    private final AuditTrail trail;
    private final JdbcClient db;
    private final Tickets tickets;
    private final Keys keys;
    private final Clock clock;
    private final Map<String, String> states = new HashMap<>();

    private record Change(String party, int version, String actor, String action, String state) {}

    /** Stored, so that a change made while the node was stopped is recorded, and a mere restart is not. */
    record RecordedState(String words) {}

    AdminAudit(AuditTrail trail, JdbcClient db, Tickets tickets, Keys keys, Clock clock) {
        this.trail = trail;
        this.db = db;
        this.tickets = tickets;
        this.keys = keys;
        this.clock = clock;
    }

    @Override
    public void record(String event, String party, String outcome) {
        trail.append(List.of(AuditEvent.action(event, party, "", outcome)));
    }

    /** Records this state of something, unless it is the one that this instance recorded last. */
    public synchronized void recordIfChanged(String event, String party, String words) {
        String key = String.join(" ", trail.instance(), event, party);
        if (!words.equals(states.computeIfAbsent(
                key,
                unknown -> tickets.find(key, RecordedState.class)
                        .map(RecordedState::words)
                        .orElse("")))) {
            record(event, party, words);
            tickets.put(key, new RecordedState(words), FOR_GOOD);
            states.put(key, words);
        }
    }

    /** Each change to a party is stored with a mark that it still needs an audit record, so a crash cannot lose the record. */
    @Scheduled(fixedDelay = 1, timeUnit = TimeUnit.SECONDS)
    synchronized void catchUp() {
        for (Change change : dueChanges()) {
            if (setDue(change, clock.instant().plus(CLAIM).toEpochMilli(), clock.millis())) {
                trail.append(List.of(AuditEvent.action(
                        "party-changed",
                        change.party(),
                        Crypto.sha256Hex(change.state()),
                        "version " + change.version() + ": " + change.action() + ", by " + change.actor())));
                setDue(change, null, Long.MAX_VALUE);
            }
        }
        KeyRing ring = keys.current();
        recordIfChanged(
                "keys-changed",
                "",
                "signing " + fingerprints(ring.signing()) + ", encryption " + fingerprints(ring.encryption())
                        + ", still decrypting " + fingerprints(ring.outgoing()) + ", metadata "
                        + fingerprints(Stream.ofNullable(ring.metadata()).toList()));
    }

    private List<Change> dueChanges() {
        return db.sql(
                        "SELECT name, version, actor, action, state FROM party_changes WHERE audit_due <= ? ORDER BY made_at, version LIMIT 200")
                .param(clock.millis())
                .query((row, number) -> new Change(
                        row.getString(1), row.getInt(2), row.getString(3), row.getString(4), row.getString(5)))
                .list();
    }

    private boolean setDue(Change change, @Nullable Long due, long ifDueBy) {
        return db.sql("UPDATE party_changes SET audit_due = ? WHERE name = ? AND version = ? AND audit_due <= ?")
                        .param(due)
                        .param(change.party())
                        .param(change.version())
                        .param(ifDueBy)
                        .update()
                == 1;
    }

    private static List<String> fingerprints(List<Credential> some) {
        return some.stream()
                .flatMap(Credential::andTwin)
                .map(key -> Certificates.fingerprint(key.certificate()))
                .toList();
    }
}
