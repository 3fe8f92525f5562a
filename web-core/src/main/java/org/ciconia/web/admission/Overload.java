package org.ciconia.web.admission;

import java.time.Duration;

/**
 * Decides when a server is past its capacity. A short burst is served in full. Once requests have queued for two seconds
 * without a break, each new login that would have to queue is turned away, until none has been for five.
 */
final class Overload {
    private static final long BURST = Duration.ofSeconds(2).toNanos();
    private static final long CALM = Duration.ofSeconds(5).toNanos();

    private long lastQuiet;
    private long sheddingUntil;

    Overload(long now) {
        this.lastQuiet = now;
        this.sheddingUntil = now;
    }

    synchronized boolean sheds(boolean queueing, long now) {
        if (!queueing) {
            lastQuiet = now;
            return false;
        }
        if (now - lastQuiet <= BURST && now - sheddingUntil >= 0) {
            return false;
        }
        sheddingUntil = now + CALM;
        return true;
    }
}
