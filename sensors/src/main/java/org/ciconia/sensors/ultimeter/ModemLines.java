package org.ciconia.sensors.ultimeter;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The lines of text of modem mode. Their highs and lows are not those of our quarter hour, so they are not used. */
final class ModemLines {
    private static final String SPEED = "(\\d{1,3}(?:\\.\\d)?|-[-.]*) ?(MPH|KPH|KMH)";
    private static final String DIRECTION = "([0-2]?\\d?\\d|3[0-5]\\d|360|-+) ?Deg";
    private static final String DEGREES = "(-?\\d{1,3}(?:\\.\\d)?|-[-.]*) ?([FC])";
    private static final Pattern WIND =
            Pattern.compile("Wind: Cur %1$s %2$s, 1mAvg %1$s, 1mPeak %1$s %2$s".formatted(SPEED, DIRECTION));
    private static final Pattern TEMPERATURE =
            Pattern.compile("Temp Out: Cur %1$s, Hi %1$s, Lo %1$s".formatted(DEGREES));
    private static final Pattern WIND_CHILL = Pattern.compile("WChill: Cur %1$s, Lo %1$s".formatted(DEGREES));

    /** Wind and temperature come in separate lines of one report. */
    private @Nullable Double reportedWind;

    /** After a record or noise, we cannot tell that the next temperature belongs to the same report. */
    void forgetWind() {
        reportedWind = null;
    }

    Optional<Observation> parse(String padded) {
        String line = padded.strip().replaceAll(" +", " ");
        Matcher wind = WIND.matcher(line);
        if (wind.matches()) {
            reportedWind = speed(wind, 4);
            Double direction = number(wind.group(8));
            return Optional.of(new Observation(
                    reportedWind, speed(wind, 6), direction == null ? null : direction.intValue() % 360, null, null));
        }
        Matcher temperature = TEMPERATURE.matcher(line);
        if (temperature.matches()) {
            Observation seen = new Observation(null, null, null, celsius(temperature), reportedWind);
            forgetWind();
            return Optional.of(seen);
        }
        // We work out the chill ourselves, so that one formula holds in both modes.
        return WIND_CHILL.matcher(line).matches() ? Optional.of(Observation.NOTHING) : Optional.empty();
    }

    private static @Nullable Double speed(Matcher line, int group) {
        Double value = number(line.group(group));
        return value == null ? null : value * (line.group(group + 1).equals("MPH") ? 0.44704 : 1 / 3.6);
    }

    private static @Nullable Double celsius(Matcher line) {
        Double value = number(line.group(1));
        if (value == null || line.group(2).equals("C")) {
            return value;
        }
        return (value - 32) / 1.8;
    }

    private static @Nullable Double number(String text) {
        return text.matches("[-.]+") ? null : Double.valueOf(text);
    }
}
