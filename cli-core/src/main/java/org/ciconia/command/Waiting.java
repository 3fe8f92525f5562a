package org.ciconia.command;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;

/** Polls for something that another process does. */
public final class Waiting {
    private static final int INTERVAL_MILLIS = 200;
    private static final int MOST_EXTENSIONS = 10;

    private Waiting() {}

    /** Returns false if it was not done in time. */
    public static boolean until(BooleanSupplier done, Duration patience) {
        return until(done, () -> 0, patience);
    }

    /**
     * Gives up only when {@code progress} has not changed for {@code patience}. A process that is busy but never gets
     * done is given ten times that long in all.
     */
    public static boolean until(BooleanSupplier done, LongSupplier progress, Duration patience) {
        long began = System.nanoTime();
        long changed = began;
        long seen = progress.getAsLong();
        while (!done.getAsBoolean()) {
            long now = System.nanoTime();
            long latest = progress.getAsLong();
            changed = latest == seen ? changed : now;
            seen = latest;
            if (Duration.ofNanos(Math.max(now - changed, (now - began) / MOST_EXTENSIONS))
                            .compareTo(patience)
                    > 0) {
                return false;
            }
            pause(INTERVAL_MILLIS);
        }
        return true;
    }

    public static void pause(long millis) {
        LockSupport.parkNanos(Duration.ofMillis(millis).toNanos());
    }
}
