package org.ciconia.net.responder;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import org.ciconia.common.CommandFailure;

/** Which run has the responder. Two runs at once would fill each other's path, and both would measure wrongly. */
final class Lease {
    static final Duration TERM = Duration.ofMinutes(1);

    private final InstantSource clock;
    private String holder = "";
    private Instant end = Instant.MIN;

    Lease(InstantSource clock) {
        this.clock = clock;
    }

    /** Takes or renews the lease. It runs out by itself, because a run that is killed cannot give it back. */
    synchronized void take(String run) {
        Instant now = clock.instant();
        CommandFailure.unless(
                holder.equals(run) || !now.isBefore(end),
                "another run is using me, and two would disturb each other. I am free when it ends, or a minute after it was killed");
        holder = run;
        end = now.plus(TERM);
    }

    synchronized void giveBack(String run) {
        if (holder.equals(run)) {
            end = Instant.MIN;
        }
    }
}
