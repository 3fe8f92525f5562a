package org.ciconia.sensors.page.chart;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** A vertical axis that begins and ends at round numbers. */
public record Scale(double lowest, double highest, double step) {
    public static final Scale COMPASS = new Scale(0, 360, 90);

    private static final int MOST_STEPS = 4;

    /** It spans at least two units, so that a steady value does not look like a storm. */
    public static Scale around(DoubleStream values) {
        DoubleSummaryStatistics range = values.summaryStatistics();
        double rough = Math.max(1, (range.getMax() - range.getMin()) / MOST_STEPS);
        double magnitude = Math.pow(10, Math.floor(Math.log10(rough)));
        double step = DoubleStream.of(1, 2, 5, 10)
                .map(factor -> factor * magnitude)
                .filter(round -> round >= rough)
                .findFirst()
                .orElseThrow();
        double lowest = Math.floor(range.getMin() / step) * step;
        return new Scale(lowest, Math.max(lowest + 2 * step, Math.ceil(range.getMax() / step) * step), step);
    }

    public List<Double> marks() {
        return IntStream.rangeClosed(0, (int) Math.round((highest - lowest) / step))
                .mapToObj(mark -> lowest + mark * step)
                .toList();
    }

    /** From 0 at the top to 1 at the bottom. */
    public double depthOf(double value) {
        return (highest - value) / (highest - lowest);
    }
}
