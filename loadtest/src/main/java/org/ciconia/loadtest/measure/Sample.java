package org.ciconia.loadtest.measure;

import org.jspecify.annotations.Nullable;

/**
 * One login. Times are seconds.
 *
 * @param planned when it was to start, from the start of its step
 * @param time from the planned start to the end, so that a late start counts against the result
 * @param failure the cause, if it did not end with the right citizen signed in
 */
public record Sample(double planned, double time, @Nullable String failure) {
    public boolean ok() {
        return failure == null;
    }
}
