package org.ciconia.testkit;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;

/** The real time, which a test can put forward for a moment instead of sleeping. */
public final class ShiftableClock extends Clock {
    private volatile Duration shift = Duration.ZERO;

    public void after(Duration time, Runnable checks) {
        shift = time;
        try {
            checks.run();
        } finally {
            shift = Duration.ZERO;
        }
    }

    @Override
    public Instant instant() {
        return Instant.now().plus(shift);
    }

    @Override
    public ZoneId getZone() {
        return ZoneOffset.UTC;
    }

    @Override
    public Clock withZone(ZoneId zone) {
        return Clock.offset(Clock.system(zone), shift);
    }
}
