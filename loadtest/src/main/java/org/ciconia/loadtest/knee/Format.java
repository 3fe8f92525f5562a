package org.ciconia.loadtest.knee;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Numbers as the report says them. */
public final class Format {
    private Format() {}

    public static String number(double value) {
        return String.format(Locale.ROOT, value < 99.95 ? "%.1f" : "%.0f", value);
    }

    /** A dash if it was not measured. */
    public static String figure(@Nullable Double value) {
        return value == null ? "-" : number(value);
    }

    public static String rate(double perSecond) {
        return number(perSecond) + "/s";
    }

    public static String time(double seconds) {
        return number(1000 * seconds) + " ms";
    }

    public static String percent(double share) {
        return number(100 * share).replace(".0", "") + "%";
    }
}
