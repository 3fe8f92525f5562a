package org.ciconia.sensors.ultimeter;

/** The North American wind chill index of 2001 (JAG/TI), which the US National Weather Service uses. */
public final class WindChill {
    private static final double WARMEST_CELSIUS = 10;
    private static final double CALMEST_KMH = 4.828;

    private WindChill() {}

    /** In °C. The index is defined up to 10 °C and above 3 mph; elsewhere the chill is the air's temperature. */
    public static double of(double celsius, double metresPerSecond) {
        double kmh = metresPerSecond * 3.6;
        if (celsius > WARMEST_CELSIUS || kmh <= CALMEST_KMH) {
            return celsius;
        }
        double wind = Math.pow(kmh, 0.16);
        return 13.12 + 0.6215 * celsius - 11.37 * wind + 0.3965 * celsius * wind;
    }
}
