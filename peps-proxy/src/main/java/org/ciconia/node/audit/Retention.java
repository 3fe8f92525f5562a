package org.ciconia.node.audit;

import java.time.Clock;
import java.time.Instant;
import org.ciconia.node.audit.AuditRecord.Link;
import org.ciconia.node.identifier.Secrets;
import org.ciconia.web.store.Expiring;
import org.springframework.stereotype.Component;

/** Prunes old records from the start of each chain. It stops at a record that does not verify, to keep the evidence. */
@Component
record Retention(AuditStore store, AuditSettings settings, Secrets secrets, Clock clock) implements Expiring {
    @Override
    public void removeExpired() {
        Instant limit = clock.instant().minus(settings.retention());
        for (String instance : store.sealedInstances()) {
            // The first page has one record, which is enough to see whether anything is old enough.
            int page = 1;
            while (prune(instance, limit, page)) {
                page = AuditStore.PAGE;
            }
        }
    }

    /** Returns whether every record of the page was pruned. */
    private boolean prune(String instance, Instant limit, int page) {
        Link start = store.sealed(instance, AuditStore.Side.START).orElse(Link.BEFORE_FIRST);
        Link last = start;
        for (AuditRecord entry : store.chain(instance, start.seq(), page)) {
            if (!entry.at().isBefore(limit) || !entry.follows(last, secrets.audit())) {
                break;
            }
            last = entry.link();
        }
        if (!last.equals(start)) {
            store.prune(instance, start, last);
        }
        return last.seq() - start.seq() == page;
    }
}
