package org.ciconia.loadtest.measure;

import org.jspecify.annotations.Nullable;

/**
 * One login or request. Times are seconds.
 *
 * @param planned when it was to start, from the start of its step
 * @param lag how much later it did start
 * @param time from the planned start to the end, so that a late start counts against the result
 * @param failure the cause, if it did not end as it should
 */
public record Sample(
        double planned, double lag, double time, @Nullable String failure) {
    public boolean ok() {
        return failure == null;
    }

    double end() {
        return planned + time;
    }
}
