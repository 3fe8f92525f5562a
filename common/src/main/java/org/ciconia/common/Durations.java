package org.ciconia.common;

import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a length of time such as 500ms, 90s, 2.5m or 1h. It needs a unit, as a bare 500 could mean several. */
public final class Durations {
    private static final Pattern TIME = Pattern.compile("(\\d+(?:\\.\\d+)?)\\s*(ms|s|m|min|h)");
    private static final Map<String, Double> SECONDS_IN =
            Map.of("ms", 0.001, "s", 1.0, "m", 60.0, "min", 60.0, "h", 3600.0);
    private static final double LONGEST_SECONDS = 3600 * 999_999.0;

    private Durations() {}

    public static Optional<Double> seconds(String text) {
        return Optional.of(TIME.matcher(text.strip().toLowerCase(Locale.ROOT)))
                .filter(Matcher::matches)
                .map(time -> Double.parseDouble(time.group(1)) * Objects.requireNonNull(SECONDS_IN.get(time.group(2))));
    }

    /** Refuses fractions of a second, which tools such as iperf3 cannot be given. */
    public static Duration wholeSeconds(String text) {
        return seconds(text)
                .filter(seconds -> seconds % 1 == 0 && seconds <= LONGEST_SECONDS)
                .map(seconds -> Duration.ofSeconds(seconds.longValue()))
                .orElseThrow(() -> new CommandFailure("'" + text + "' is not a time such as 30s, 5m or 1h."));
    }
}
