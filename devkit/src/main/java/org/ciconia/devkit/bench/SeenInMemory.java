package org.ciconia.devkit.bench;

import java.time.Clock;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.Set;
import org.ciconia.identity.message.ReplayCache;
import org.ciconia.identity.model.Limits;
import org.ciconia.saml.binding.Freshness;

/** The latest messages that a played party has seen. Older ones are forgotten, so that a long run needs no more memory. */
final class SeenInMemory implements ReplayCache {
    private static final int MOST = 100_000;

    private final Set<String> ids = new LinkedHashSet<>();

    static Freshness freshness(Clock clock) {
        return new Freshness(clock, Limits.DEFAULT, new SeenInMemory());
    }

    @Override
    public synchronized boolean add(String issuer, String id, Instant until) {
        if (ids.size() == MOST) {
            ids.remove(ids.iterator().next());
        }
        return ids.add(id);
    }

    @Override
    public synchronized boolean contains(String issuer, String id) {
        return ids.contains(id);
    }
}
