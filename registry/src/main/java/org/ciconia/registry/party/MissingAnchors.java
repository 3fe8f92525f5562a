package org.ciconia.registry.party;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.saml.trust.Verdict;
import org.ciconia.web.health.ReadinessCheck;
import org.ciconia.web.store.Tickets;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/**
 * Takes this instance out of service while it lacks a peer's trust anchor that another instance has. If no instance has the
 * anchor, it stays in, because the other countries' citizens have nowhere else to go.
 */
@Component
final class MissingAnchors implements ReadinessCheck {
    private static final Duration LIFETIME = Duration.ofSeconds(4);
    private static final String KEY = "anchors";

    private final Registry registry;
    private final Tickets tickets;
    private final String self = Crypto.randomToken();
    private volatile boolean anotherHasThem;

    /** The ticket by which an instance says that it lacks anchors. */
    record AnchorsLacking(List<String> peers) {}

    /** The ticket by which an instance that has them answers. */
    record AnchorsHeld(String by) {}

    MissingAnchors(Registry registry, Tickets tickets) {
        this.registry = registry;
        this.tickets = tickets;
    }

    @Override
    public Optional<String> whyNotReady() {
        return anotherHasThem ? Optional.of("trust-anchor-missing") : Optional.empty();
    }

    @Scheduled(fixedDelay = 1, timeUnit = TimeUnit.SECONDS)
    void compare() {
        Map<String, Verdict> verdicts = registry.verdicts();
        List<String> lacking = verdicts.entrySet().stream()
                .filter(peer -> !peer.getValue().anchored())
                .map(Map.Entry::getKey)
                .toList();
        if (!lacking.isEmpty()) {
            tickets.put(KEY, new AnchorsLacking(lacking), LIFETIME);
            // Withdraw our own answer. We may have given it just before we noticed that the anchor had gone.
            tickets.find(KEY, AnchorsHeld.class)
                    .filter(held -> held.by().equals(self))
                    .ifPresent(own -> tickets.take(KEY, AnchorsHeld.class));
        } else if (!verdicts.isEmpty()
                && tickets.find(KEY, AnchorsLacking.class)
                        .filter(other -> verdicts.keySet().containsAll(other.peers()))
                        .isPresent()) {
            tickets.put(KEY, new AnchorsHeld(self), LIFETIME);
        }
        anotherHasThem =
                !lacking.isEmpty() && tickets.find(KEY, AnchorsHeld.class).isPresent();
    }
}
