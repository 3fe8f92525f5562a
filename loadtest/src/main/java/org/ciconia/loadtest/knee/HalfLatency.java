package org.ciconia.loadtest.knee;

import java.util.OptionalDouble;

/** The half-latency rule: the knee is the lowest rate where time is twice its own average over all lower rates. */
public final class HalfLatency {
    private static final int SLICES = 200;

    private HalfLatency() {}

    /** @param rates rising; the curve is taken as flat below the first, and straight between them */
    public static OptionalDouble knee(double[] rates, double[] times) {
        double area = rates[0] * times[0];
        for (int i = 1; i < rates.length; i++) {
            double width = (rates[i] - rates[i - 1]) / SLICES;
            double rise = (times[i] - times[i - 1]) / SLICES;
            for (int slice = 1; slice <= SLICES; slice++) {
                double rate = rates[i - 1] + slice * width;
                double time = times[i - 1] + slice * rise;
                area += (time - rise / 2) * width;
                if (time >= 2 * area / rate) {
                    return OptionalDouble.of(rate);
                }
            }
        }
        return OptionalDouble.empty();
    }
}
