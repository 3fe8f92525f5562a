package org.ciconia.sensors.readings;

import org.jspecify.annotations.Nullable;

/** The mean and the extremes of the values that are present. Each is null while there is none. */
final class Tally {
    private int count;
    private double sum;
    private double lowest = Double.POSITIVE_INFINITY;
    private double highest = Double.NEGATIVE_INFINITY;

    /** Returns whether the value is higher than all before it. */
    boolean add(@Nullable Double value) {
        if (value == null) {
            return false;
        }
        boolean higher = value > highest;
        count++;
        sum += value;
        lowest = Math.min(lowest, value);
        highest = Math.max(highest, value);
        return higher;
    }

    @Nullable
    Double mean() {
        return count == 0 ? null : sum / count;
    }

    @Nullable
    Double lowest() {
        return count == 0 ? null : lowest;
    }

    @Nullable
    Double highest() {
        return count == 0 ? null : highest;
    }
}
