package org.ciconia.node.audit;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.ciconia.node.audit.AuditRecord.AuditEvent;
import org.ciconia.node.audit.AuditRecord.Link;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Each instance notes in its own chain where the other chains end. Deleting or shortening a whole chain then shows. */
@Component
final class ChainNotes {
    static final String EVENT = "chain-seen";

    private final AuditStore store;
    private final AuditTrail trail;

    private final Map<String, Link> lastNoted = new HashMap<>();

    ChainNotes(AuditStore store, AuditTrail trail) {
        this.store = store;
        this.trail = trail;
    }

    @Scheduled(initialDelay = 1, fixedDelay = 10, timeUnit = TimeUnit.MINUTES)
    synchronized void note() {
        for (String other : store.sealedInstances()) {
            store.sealed(other, AuditStore.Side.END)
                    .filter(end -> !other.equals(trail.instance())
                            && !end.equals(lastNoted.get(other))
                            && store.last(other).isPresent())
                    .ifPresent(end -> {
                        trail.append(List.of(new AuditEvent(
                                "", EVENT, "", other, String.valueOf(end.seq()), end.mac(), "noted", "")));
                        lastNoted.put(other, end);
                    });
        }
    }
}
