package org.ciconia.loadtest.knee;

import org.jspecify.annotations.Nullable;

/**
 * The result for one mix of IP versions. A rate that was not measured is absent.
 *
 * @param sustained the highest rate that was offered and kept up with
 */
public record Finding(
        Verdict verdict,
        String reason,
        @Nullable Interval knee,
        @Nullable Double capacity,
        @Nullable Double objectiveRate,
        double sustained) {}
