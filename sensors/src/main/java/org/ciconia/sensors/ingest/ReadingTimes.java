package org.ciconia.sensors.ingest;

import java.time.Duration;
import java.time.Instant;
import org.ciconia.identity.problem.InvalidInput;

/** Refuses the dates that a device with an unset clock gives. */
final class ReadingTimes {
    private static final Instant EARLIEST = Instant.parse("2010-01-01T00:00:00Z");
    private static final Duration AHEAD = Duration.ofMinutes(5);

    private ReadingTimes() {}

    static void check(Instant time, Instant now) {
        InvalidInput.unless(
                !time.isBefore(EARLIEST), "the time " + time + " is before 2010, so the device's clock is not set");
        InvalidInput.unless(!time.isAfter(now.plus(AHEAD)), "the time " + time + " is in the future");
    }
}
