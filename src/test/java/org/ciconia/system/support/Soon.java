package org.ciconia.system.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.function.BooleanSupplier;
import org.ciconia.command.Waiting;

/** Waits for what another process does. The patience is generous, since no test asserts a speed. */
public final class Soon {
    private Soon() {}

    public static Duration holds(String what, BooleanSupplier condition) {
        long began = System.nanoTime();
        assertThat(Waiting.until(condition, Duration.ofSeconds(90))).as(what).isTrue();
        return Duration.ofNanos(System.nanoTime() - began);
    }
}
