package org.ciconia.sensors.ultimeter;

import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A record of data logger mode, in m/s, degrees from north, °C, mm, hPa and percent. Null means absent. */
public record LoggerRecord(
        @Nullable Double wind,
        @Nullable Double direction,
        @Nullable Double outdoorTemperature,
        @Nullable Double totalRain,
        @Nullable Double pressure,
        @Nullable Double indoorTemperature,
        @Nullable Double outdoorHumidity,
        @Nullable Double indoorHumidity,
        @Nullable Double dayOfYear,
        @Nullable Double minuteOfDay,
        @Nullable Double rainToday,
        @Nullable Double meanWind) {
    static final String HEADER = "!!";
    private static final Pattern FORM =
            Pattern.compile("!!(\\p{XDigit}{4}|-{4})(\\p{XDigit}{2}|--){2}(\\p{XDigit}{4}|-{4}){8,10}");
    private static final double TENTH_KMH = 0.1 / 3.6;
    private static final double HUNDREDTH_INCH = 0.254;

    /** Empty unless the line is one whole record. */
    public static Optional<LoggerRecord> parse(String line) {
        if (!FORM.matcher(line).matches()) {
            return Optional.empty();
        }
        String digits = line.substring(HEADER.length());
        return Optional.of(new LoggerRecord(
                scaled(digits, 0, 4, TENTH_KMH),
                scaled(digits, 6, 8, 360.0 / 255),
                celsius(digits, 8),
                scaled(digits, 12, 16, HUNDREDTH_INCH),
                scaled(digits, 16, 20, 0.1),
                celsius(digits, 20),
                scaled(digits, 24, 28, 0.1),
                scaled(digits, 28, 32, 0.1),
                scaled(digits, 32, 36, 1),
                scaled(digits, 36, 40, 1),
                scaled(digits, 40, 44, HUNDREDTH_INCH),
                scaled(digits, 44, 48, TENTH_KMH)));
    }

    Observation observation() {
        return new Observation(
                wind, wind, direction == null ? null : (int) Math.round(direction) % 360, outdoorTemperature, wind);
    }

    private static @Nullable Double scaled(String digits, int from, int to, double unit) {
        return to > digits.length() || digits.charAt(from) == '-'
                ? null
                : HexFormat.fromHexDigits(digits, from, to) * unit;
    }

    /** Tenths of °F, in two's complement. */
    private static @Nullable Double celsius(String digits, int from) {
        return digits.charAt(from) == '-'
                ? null
                : ((short) HexFormat.fromHexDigits(digits, from, from + 4) / 10.0 - 32) / 1.8;
    }
}
