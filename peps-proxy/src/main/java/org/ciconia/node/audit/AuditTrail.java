package org.ciconia.node.audit;

import static java.util.Objects.requireNonNull;

import jakarta.annotation.PreDestroy;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.ciconia.identity.crypto.Crypto.Hmac;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.node.audit.AuditRecord.AuditEvent;
import org.ciconia.node.audit.AuditRecord.Link;
import org.ciconia.node.data.NodeDatabase;
import org.ciconia.node.identifier.Secrets;
import org.ciconia.web.health.DatabaseWatch;
import org.ciconia.web.health.ReadinessCheck;
import org.ciconia.web.settings.ListenSettings;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** This instance's chain. Each record's MAC covers the one before it. */
@Component
public final class AuditTrail implements ReadinessCheck {
    private static final Logger LOG = LoggerFactory.getLogger(AuditTrail.class);

    /** The chain of what was done while no instance ran. */
    private static final String OFFLINE = "(maintenance)";

    private final AuditStore store;
    private final Hmac key;
    private final Clock clock;
    private final String instance;
    private final String writer;
    private final Queue<Batch> waiting = new ConcurrentLinkedQueue<>();
    private Link head;
    private Link sealed;
    private boolean unsure;
    private volatile boolean displaced;

    private static final class Batch {
        private final List<AuditEvent> events;
        private final Runnable writes;
        private boolean done;
        private @Nullable RuntimeException failure;

        Batch(List<AuditEvent> events, Runnable writes) {
            this.writes = writes;
            this.events = events;
        }
    }

    @Autowired
    AuditTrail(AuditStore store, NodeDatabase database, AuditSettings settings, ListenSettings listen, Clock clock) {
        this(store, database.reserveChain(settings.instanceOn(listen.port())), clock);
    }

    AuditTrail(AuditStore store, String instance, Clock clock) {
        this.store = store;
        this.key = store.secrets().audit();
        this.clock = clock;
        this.instance = instance;
        this.writer = store.claim(instance);
        Optional<Link> last = store.last(instance);
        // If the seal is missing, the chain goes on after a gap. Otherwise the new seal would hide deleted records.
        this.head = store.sealed(instance, AuditStore.Side.END)
                .map(end -> later(end, last))
                .orElseGet(() -> last.map(link -> new Link(link.seq() + 1, "")).orElse(Link.BEFORE_FIRST));
        this.sealed = head;
        store.seal(instance, AuditStore.Side.END, head);
    }

    /** For a database that no instance is using. */
    public static void recordOffline(
            DataSource database, Secrets secrets, Clock clock, String event, String sha256, String outcome) {
        AuditTrail trail = new AuditTrail(AuditStore.in(database, secrets), OFFLINE, clock);
        trail.append(List.of(AuditEvent.action(event, "", sha256, outcome)));
        trail.seal();
    }

    @Override
    public Optional<String> whyNotReady() {
        return displaced ? Optional.of("audit-chain-taken") : Optional.empty();
    }

    String instance() {
        return instance;
    }

    public void append(List<AuditEvent> events) {
        append(events, () -> {});
    }

    /**
     * Stores the events and the writes that they tell of in one transaction, and returns once it is committed. Callers that arrive
     * while a transaction is under way share the next one.
     */
    void append(List<AuditEvent> events, Runnable writes) {
        Batch mine = new Batch(events, writes);
        waiting.add(mine);
        synchronized (this) {
            if (!mine.done) {
                commit(Stream.generate(waiting::poll)
                        .takeWhile(Objects::nonNull)
                        .toList());
            }
            if (mine.failure != null) {
                throw mine.failure;
            }
            if (!mine.done) {
                throw new IllegalStateException("The thread that was committing this step ended with an Error");
            }
        }
    }

    /** Without this, cutting records off the end would leave a chain that verifies. */
    @PreDestroy
    @Scheduled(fixedDelay = 1, timeUnit = TimeUnit.SECONDS)
    synchronized void seal() {
        if (!head.equals(sealed)) {
            sealAnew();
        }
    }

    /** Seals the end that this instance remembers, which also repairs a stored seal that someone has changed. */
    synchronized void sealAnew() {
        watchWriter();
        if (!displaced) {
            store.seal(instance, AuditStore.Side.END, head);
        }
        sealed = head;
    }

    /** While PostgreSQL had dropped our locks, another process may have taken our name or restored a backup. */
    @Scheduled(fixedDelay = 1, timeUnit = TimeUnit.SECONDS)
    void watchWriter() {
        if (!displaced && !store.stillWrites(writer)) {
            displaced = true;
            LOG.error("Another process has taken over the audit chain {}. This instance must be restarted", instance);
        }
    }

    private void commit(List<Batch> batches) {
        try {
            head = requireNonNull(store.transaction().execute(status -> {
                Link end = unsure ? later(head, store.last(instance)) : head;
                for (Batch batch : batches) {
                    end = write(batch, end);
                }
                return end;
            }));
            unsure = false;
        } catch (RuntimeException e) {
            // The commit may have happened even though its answer was lost.
            unsure |= !(e instanceof Refusal);
            if (batches.size() > 1 && !DatabaseWatch.isOutage(e)) {
                // One step's failure, such as a lost race, must not fail the steps that shared its transaction.
                batches.forEach(batch -> commit(List.of(batch)));
                return;
            }
            batches.forEach(batch -> batch.failure = e);
        }
        batches.forEach(batch -> batch.done = true);
    }

    /** Returns the new end of the chain. */
    private Link write(Batch batch, Link end) {
        Link previous = end;
        Instant now = clock.instant();
        List<AuditRecord> records = new ArrayList<>();
        for (AuditEvent event : batch.events) {
            AuditRecord next = AuditRecord.after(previous, instance, now, event, key);
            records.add(next);
            previous = next.link();
        }
        store.writes().together(() -> {
            batch.writes.run();
            if (!records.isEmpty()) {
                store.rows().insert(records, writer);
            }
        });
        return previous;
    }

    private static Link later(Link known, Optional<Link> stored) {
        return stored.filter(link -> link.seq() > known.seq()).orElse(known);
    }
}
