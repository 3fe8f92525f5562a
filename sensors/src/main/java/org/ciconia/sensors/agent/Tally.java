package org.ciconia.sensors.agent;

import java.time.Duration;
import java.time.Instant;
import java.util.DoubleSummaryStatistics;
import org.ciconia.sensors.readings.StationSummary;
import org.ciconia.sensors.ultimeter.Observation;
import org.ciconia.sensors.ultimeter.WindChill;
import org.jspecify.annotations.Nullable;

/** Adds up the observations of one quarter hour. */
final class Tally {
    /** In modem mode, wind and temperature come in separate lines of one report. */
    private static final Duration SAME_REPORT = Duration.ofSeconds(30);

    private final DoubleSummaryStatistics wind = new DoubleSummaryStatistics();
    private final DoubleSummaryStatistics temperature = new DoubleSummaryStatistics();
    private final DoubleSummaryStatistics chill = new DoubleSummaryStatistics();
    private @Nullable Double peak;
    private @Nullable Integer peakDirection;
    private double lastWind;
    private Instant lastWindKnownUntil = Instant.MIN;

    void add(Instant time, Observation seen) {
        if (seen.wind() != null) {
            lastWind = seen.wind();
            lastWindKnownUntil = time.plus(SAME_REPORT);
            wind.accept(lastWind);
        }
        if (seen.peak() != null && (peak == null || seen.peak() > peak)) {
            peak = seen.peak();
            peakDirection = seen.peakDirection();
        }
        if (seen.temperature() != null) {
            temperature.accept(seen.temperature());
            if (time.isBefore(lastWindKnownUntil)) {
                chill.accept(WindChill.of(seen.temperature(), lastWind));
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
