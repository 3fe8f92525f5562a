package org.ciconia.loadtest.knee;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The result for one mix of IP versions. A rate that was not measured is absent.
 *
 * @param sustained the highest rate that was offered and kept up with, in a step with enough samples to show that
 * @param curve in which the knee was looked for
 */
public record Finding(
        Verdict verdict,
        String reason,
        @Nullable Interval knee,
        @Nullable Double capacity,
        @Nullable Double objectiveRate,
        double sustained,
        List<Fitted> curve) {
    public record Fitted(double rate, double meanMs) {}
}
