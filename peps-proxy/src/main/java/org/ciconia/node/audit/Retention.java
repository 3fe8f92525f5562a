package org.ciconia.node.audit;

import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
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
            // The first page has one row, which is enough to see whether anything is old enough.
            int page = 1;
            while (prune(instance, limit, page)) {
                page = AuditStore.PAGE;
            }
        }
    }

    /** Returns whether every row of the page was pruned. */
    private boolean prune(String instance, Instant limit, int page) {
        Link start = store.sealed(instance, AuditStore.Side.START).orElse(Link.BEFORE_FIRST);
        Link last = start;
        int pruned = 0;
        for (List<AuditRecord> row : store.rowsAfter(instance, start.seq(), page)) {
            if (!isOldAndWhole(row, last, limit)) {
                break;
            }
            last = row.get(row.size() - 1).link();
            pruned++;
        }
        if (pruned > 0) {
            store.prune(instance, start, last);
        }
        return pruned == page;
    }

    private boolean isOldAndWhole(List<AuditRecord> row, Link before, Instant limit) {
        return IntStream.range(0, row.size())
                .allMatch(i -> row.get(i).at().isBefore(limit)
                        && row.get(i).follows(i == 0 ? before : row.get(i - 1).link(), secrets.audit()));
    }
}
