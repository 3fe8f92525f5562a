package org.ciconia.net.results;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What a trial gave.
 *
 * @param series a value for each second; absent where nothing came
 */
public record Figures(Map<Metric, Double> values, List<@Nullable Double> series, String note) {
    public static final Figures NONE = new Figures(Map.of(), List.of(), "");

    /** What is not a number is left out, and never becomes zero. */
    public Figures with(Metric metric, double value) {
        Map<Metric, Double> more = new TreeMap<>(values);
        if (Double.isFinite(value)) {
            more.put(metric, Math.round(value * 1e4) / 1e4);
        }
        return new Figures(more, series, note);
    }

    public Figures overTime(List<@Nullable Double> seconds) {
        return new Figures(values, seconds, note);
    }

    public Figures noting(String words) {
        return new Figures(values, series, words);
    }

    /** Rounds to three digits, or to a whole number from 100 up. A value that was not measured is empty. */
    public static String format(double value) {
        if (!Double.isFinite(value)) {
            return "";
        }
        return Math.abs(value) >= 100
                ? String.valueOf(Math.round(value))
                : BigDecimal.valueOf(value)
                        .round(new MathContext(3))
                        .stripTrailingZeros()
                        .toPlainString();
    }

    /** NaN if it was not measured. */
    public double get(Metric metric) {
        return values.getOrDefault(metric, Double.NaN);
    }
}
