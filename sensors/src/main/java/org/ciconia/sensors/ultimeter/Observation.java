package org.ciconia.sensors.ultimeter;

import org.jspecify.annotations.Nullable;

/**
 * What one line of the station says of the weather, in m/s, degrees from north and °C. Null means absent.
 *
 * @param wind counts towards the mean
 * @param peak the highest speed that the line knows of
 * @param chillWind the speed that goes with the temperature
 */
public record Observation(
        @Nullable Double wind,
        @Nullable Double peak,
        @Nullable Integer peakDirection,
        @Nullable Double temperature,
        @Nullable Double chillWind) {
    public static final Observation NOTHING = new Observation(null, null, null, null, null);
    public static final int FASTEST_WIND = 120;
    public static final int COLDEST = -90;
    public static final int HOTTEST = 70;

    /** Lines have no checksum, so a damaged digit shows only as weather that cannot be. */
    boolean isPossible() {
        return isWithin(wind, 0, FASTEST_WIND)
                && isWithin(peak, 0, FASTEST_WIND)
                && isWithin(temperature, COLDEST, HOTTEST);
    }

    private static boolean isWithin(@Nullable Double value, int least, int most) {
        return value == null || (value >= least && value <= most);
    }
}
