package org.ciconia.identity.mapping;

import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.Locale;
import java.util.Optional;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;

/** A way of writing dates, in the letters of Java's DateTimeFormatter. Any time of day in it says nothing about a birthday. */
record DateForm(String pattern) {
    private static final String SAMPLE = "1984-03-29";

    boolean keepsWholeDates() {
        try {
            return write(SAMPLE).map(this::read).equals(Optional.of(SAMPLE));
        } catch (DateTimeException | IllegalArgumentException | Refusal e) {
            return false;
        }
    }

    String read(String value) {
        try {
            return partial(value)
                    .orElseGet(() -> LocalDate.parse(value, formatter()).toString());
        } catch (DateTimeException e) {
            throw new Refusal(ErrorCode.ATTRIBUTE_INVALID, "a date as " + pattern, "another form");
        }
    }

    /** Empty for a partial date, as no day is ever made up. */
    Optional<String> write(String iso) {
        return Optional.of(iso)
                .filter(date -> date.length() == SAMPLE.length())
                .map(date -> LocalDate.parse(date).atStartOfDay(ZoneOffset.UTC).format(formatter()));
    }

    private Optional<String> partial(String value) {
        ParsePosition position = new ParsePosition(0);
        TemporalAccessor fields = formatter().parseUnresolved(value, position);
        if (fields == null
                || position.getIndex() < value.length()
                || !fields.isSupported(ChronoField.DAY_OF_MONTH)
                || !fields.isSupported(ChronoField.MONTH_OF_YEAR)) {
            return Optional.empty();
        }
        long month = fields.getLong(ChronoField.MONTH_OF_YEAR);
        long day = fields.getLong(ChronoField.DAY_OF_MONTH);
        long year = fields.getLong(fields.isSupported(ChronoField.YEAR) ? ChronoField.YEAR : ChronoField.YEAR_OF_ERA);
        return month > 0 && day > 0
                ? Optional.empty()
                : Optional.of(
                        Values.withoutUnknownParts(String.format(Locale.ROOT, "%04d-%02d-%02d", year, month, day)));
    }

    private DateTimeFormatter formatter() {
        return new DateTimeFormatterBuilder()
                .parseCaseInsensitive()
                .appendPattern(pattern)
                .parseDefaulting(ChronoField.ERA, 1)
                .toFormatter(Locale.ENGLISH)
                .withResolverStyle(ResolverStyle.STRICT);
    }
}
