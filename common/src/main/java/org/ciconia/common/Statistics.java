package org.ciconia.common;

import java.util.stream.DoubleStream;

public final class Statistics {
    private static final double Z_95 = 1.96;

    private Statistics() {}

    /** A share with its 95% interval, all in percent. */
    public record Share(double percent, double low, double high) {}

    public static double median(DoubleStream values) {
        double[] sorted = values.sorted().toArray();
        return sorted.length == 0 ? Double.NaN : (sorted[sorted.length / 2] + sorted[(sorted.length - 1) / 2]) / 2;
    }

    /** Wilson's interval, which holds for a handful of losses too. */
    public static Share share(double some, double all) {
        double middle = (some + Z_95 * Z_95 / 2) / (all + Z_95 * Z_95);
        double half = Z_95 * Math.sqrt(some * (all - some) / all + Z_95 * Z_95 / 4) / (all + Z_95 * Z_95);
        return new Share(100 * some / all, 100 * Math.max(0, middle - half), 100 * Math.min(1, middle + half));
    }
}
