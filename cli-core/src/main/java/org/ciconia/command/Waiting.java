package org.ciconia.command;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Polls for something that another process does. */
public final class Waiting {
    private static final Duration INTERVAL = Duration.ofMillis(200);

    private Waiting() {}

    public static boolean until(BooleanSupplier done, Duration patience) {
        long began = System.nanoTime();
        while (!done.getAsBoolean()) {
            if (Duration.ofNanos(System.nanoTime() - began).compareTo(patience) > 0) {
                return false;
            }
            LockSupport.parkNanos(INTERVAL.toNanos());
        }
        return true;
    }
}
