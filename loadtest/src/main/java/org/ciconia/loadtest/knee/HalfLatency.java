package org.ciconia.loadtest.knee;

import java.util.OptionalDouble;

/** The half-latency rule: the knee is the lowest rate where time is twice its own average over all lower rates. */
final class HalfLatency {
    private static final int SLICES = 50;

    private HalfLatency() {}

    /**
     * The curve is taken as flat below the first rate. Between rates the inverse of time is taken as straight, as it
     * is for a simple queue.
     */
    static OptionalDouble knee(double[] rates, double[] times) {
        double area = rates.length == 0 ? 0 : rates[0] * times[0];
        for (int i = 1; i < rates.length; i++) {
            double width = (rates[i] - rates[i - 1]) / SLICES;
            double last = times[i - 1];
            for (int slice = 1; slice <= SLICES; slice++) {
                double share = slice / (double) SLICES;
                double rate = rates[i - 1] + slice * width;
                double time = 1 / ((1 - share) / times[i - 1] + share / times[i]);
                area += (last + time) / 2 * width;
                if (time >= 2 * area / rate) {
                    return OptionalDouble.of(rate);
                }
                last = time;
            }
        }
        return OptionalDouble.empty();
    }
}
