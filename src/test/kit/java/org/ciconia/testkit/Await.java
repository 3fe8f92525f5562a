package org.ciconia.testkit;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Waits for what another thread or process does. The time limit is generous, since no test asserts a speed. */
public final class Await {
    private static final Duration LIMIT = Duration.ofSeconds(90);
    private static final Duration INTERVAL = Duration.ofMillis(100);

    private Await() {}

    /** Returns how long it took. */
    public static Duration until(String what, BooleanSupplier condition) {
        long began = System.nanoTime();
        while (!condition.getAsBoolean()) {
            if (System.nanoTime() - began > LIMIT.toNanos()) {
                throw new AssertionError("Waited in vain until " + what);
            }
            LockSupport.parkNanos(INTERVAL.toNanos());
        }
        return Duration.ofNanos(System.nanoTime() - began);
    }
}
