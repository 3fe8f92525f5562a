package org.ciconia.node.trust;

import java.util.concurrent.TimeUnit;
import org.ciconia.identity.crypto.Certificates;
import org.ciconia.node.audit.AdminAudit;
import org.ciconia.registry.party.Registry;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Records each change of an eIDAS peer's anchors, and each time that this instance begins or ceases to trust it. */
@Component
record TrustAudit(Registry registry, TrustStore store, AdminAudit audit) {
    @Scheduled(fixedDelay = 1, timeUnit = TimeUnit.SECONDS)
    void recordChanges() {
        registry.verdicts()
                .forEach((peer, verdict) -> audit.recordIfChanged(
                        "trust-changed",
                        peer,
                        (verdict.refusal() == null ? "trusted" : "refused") + ", anchors "
                                + store.anchorsOf(verdict.country()).stream()
                                        .map(Certificates::fingerprint)
                                        .sorted()
                                        .toList()));
    }
}
