package org.ciconia.sensors.readings;

import java.time.Duration;
import java.time.Instant;

/** Quarter hours, counted in UTC. */
public final class QuarterHours {
    public static final Duration LENGTH = Duration.ofMinutes(15);

    private QuarterHours() {}

    public static Instant startOf(Instant time) {
        return Instant.ofEpochSecond(time.getEpochSecond() - Math.floorMod(time.getEpochSecond(), LENGTH.toSeconds()));
    }
}
