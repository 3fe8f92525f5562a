package org.ciconia.sensors.readings;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A quarter hour of weather, in m/s, degrees from north and °C. Null means absent.
 *
 * @param start when the quarter hour began
 */
public record StationSummary(
        Instant start,
        @Nullable Double meanWind,
        @Nullable Double peakWind,
        @Nullable Integer peakDirection,
        @Nullable Double meanTemperature,
        @Nullable Double highTemperature,
        @Nullable Double lowTemperature,
        @Nullable Double meanWindChill,
        @Nullable Double lowWindChill) {}
