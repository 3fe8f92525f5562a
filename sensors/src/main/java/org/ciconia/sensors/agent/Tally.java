package org.ciconia.sensors.agent;

import java.time.Instant;
import java.util.DoubleSummaryStatistics;
import org.ciconia.sensors.readings.StationSummary;
import org.ciconia.sensors.ultimeter.Observation;
import org.ciconia.sensors.ultimeter.WindChill;
import org.jspecify.annotations.Nullable;

/** Adds up the observations of one quarter hour. */
final class Tally {
    private final DoubleSummaryStatistics wind = new DoubleSummaryStatistics();
    private final DoubleSummaryStatistics temperature = new DoubleSummaryStatistics();
    private final DoubleSummaryStatistics chill = new DoubleSummaryStatistics();
    private @Nullable Double peak;
    private @Nullable Integer peakDirection;

    void add(Observation seen) {
        if (seen.wind() != null) {
            wind.accept(seen.wind());
        }
        if (seen.peak() != null && (peak == null || seen.peak() > peak)) {
            peak = seen.peak();
            peakDirection = seen.peakDirection();
        }
        if (seen.temperature() != null) {
            temperature.accept(seen.temperature());
            if (seen.chillWind() != null) {
                chill.accept(WindChill.of(seen.temperature(), seen.chillWind()));
            }
        }
    }

    StationSummary summary(Instant start) {
        return new StationSummary(
                start,
                figure(wind, wind.getAverage()),
                peak == null ? null : rounded(peak),
                peakDirection,
                figure(temperature, temperature.getAverage()),
                figure(temperature, temperature.getMax()),
                figure(temperature, temperature.getMin()),
                figure(chill, chill.getAverage()),
                figure(chill, chill.getMin()));
    }

    private static @Nullable Double figure(DoubleSummaryStatistics series, double value) {
        return series.getCount() == 0 ? null : rounded(value);
    }

    private static double rounded(double value) {
        return Math.round(value * 100) / 100.0;
    }
}
