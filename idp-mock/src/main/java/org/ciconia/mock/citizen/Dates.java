package org.ciconia.mock.citizen;

import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.ciconia.web.settings.Settings;

/** Reads a date as people and spreadsheets write it, and refuses one that could mean two days. */
final class Dates {
    private static final Pattern PARTIAL = Pattern.compile("\\d{4}(-\\d{2})?");
    private static final Pattern MIDNIGHT = Pattern.compile("[T ]0?0:00(:00(\\.0+)?)?Z?$");
    private static final List<DateTimeFormatter> FORMS = Stream.of(
                    "uuuu-M-d",
                    "uuuu/M/d",
                    "uuuu.M.d",
                    "uuuuMMdd",
                    "d.M.uuuu",
                    "d/M/uuuu",
                    "M/d/uuuu",
                    "d-M-uuuu",
                    "M-d-uuuu",
                    "d MMMM uuuu",
                    "d MMM uuuu",
                    "d-MMM-uuuu",
                    "MMMM d, uuuu",
                    "MMM d, uuuu")
            .map(form -> new DateTimeFormatterBuilder()
                    .parseCaseInsensitive()
                    .appendPattern(form)
                    .toFormatter(Locale.ENGLISH)
                    .withResolverStyle(ResolverStyle.STRICT))
            .toList();

    private Dates() {}

    static String toIso(String text) {
        if (PARTIAL.matcher(text).matches()) {
            return text;
        }
        String day = MIDNIGHT.matcher(text).replaceFirst("");
        List<LocalDate> readings = FORMS.stream()
                .flatMap(form -> parse(day, form).stream())
                .distinct()
                .toList();
        Settings.check(!readings.isEmpty(), "'" + text + "' is not a date: write it like 1984-03-09");
        Settings.check(
                readings.size() == 1, "'" + text + "' could be either of " + readings + ": write the one you mean");
        return readings.get(0).toString();
    }

    private static Optional<LocalDate> parse(String text, DateTimeFormatter form) {
        try {
            return Optional.of(LocalDate.parse(text, form));
        } catch (DateTimeParseException e) {
            return Optional.empty();
        }
    }
}
