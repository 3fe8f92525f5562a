package org.ciconia.sensors.readings;

import java.time.Instant;
import java.util.List;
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
        @Nullable Double lowWindChill) {
    /** One summary for several, which must be at least one. The direction is that of the highest peak, and never a mean. */
    public static StationSummary of(List<StationSummary> parts) {
        Tally wind = new Tally();
        Tally peak = new Tally();
        Integer direction = null;
        Tally temperature = new Tally();
        Tally high = new Tally();
        Tally low = new Tally();
        Tally chill = new Tally();
        Tally lowChill = new Tally();
        for (StationSummary part : parts) {
            wind.add(part.meanWind);
            if (peak.add(part.peakWind)) {
                direction = part.peakDirection;
            }
            temperature.add(part.meanTemperature);
            high.add(part.highTemperature);
            low.add(part.lowTemperature);
            chill.add(part.meanWindChill);
            lowChill.add(part.lowWindChill);
        }
        return new StationSummary(
                parts.get(0).start,
                wind.mean(),
                peak.highest(),
                direction,
                temperature.mean(),
                high.highest(),
                low.lowest(),
                chill.mean(),
                lowChill.lowest());
    }
}
