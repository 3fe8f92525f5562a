package org.ciconia.sensors.query;

import java.text.Normalizer;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import org.ciconia.sensors.readings.Interval;
import org.ciconia.sensors.text.Problem;

/** Reads a date as people type it: the day first as in the pilot, or the year first. It never guesses. */
final class TypedDate {
    private static final int FIRST_YEAR = 1970;

    private static final Pattern SEPARATOR = Pattern.compile(" ?[\\p{Pd}./] ?| ");
    private static final int MONTHS = 12;

    private TypedDate() {}

    /** A month needs no day, and a year needs no month. */
    static LocalDate read(String typed, Interval interval) {
        String text = Normalizer.normalize(typed, Normalizer.Form.NFKC).strip();
        List<String> parts = new ArrayList<>(List.of(SEPARATOR.split(text, -1)));
        if (parts.size() > 3 || !parts.stream().allMatch(part -> part.matches("[0-9]{1,2}|[0-9]{4}"))) {
            throw Problem.badRequest("date-unreadable", typed);
        }
        if (parts.get(0).length() != 4) {
            Collections.reverse(parts);
            if (parts.get(0).length() != 4) {
                throw Problem.badRequest("date-year-short", typed);
            }
            if (text.contains("/") && parts.size() == 3) {
                requireOneReading(typed, parts);
            }
        }
        if (parts.size() < partsNeededBy(interval)) {
            throw Problem.badRequest("date-incomplete", typed);
        }
        return date(typed, parts);
    }

    /** With slashes, much of the world puts the month first. */
    private static void requireOneReading(String typed, List<String> yearFirst) {
        int month = Integer.parseInt(yearFirst.get(1));
        int day = Integer.parseInt(yearFirst.get(2));
        if (day != month && Math.min(day, month) >= 1 && Math.max(day, month) <= MONTHS) {
            String year = yearFirst.get(0);
            throw Problem.badRequest(
                    "date-ambiguous",
                    typed,
                    date(typed, yearFirst).toString(),
                    date(typed, List.of(year, yearFirst.get(2), yearFirst.get(1)))
                            .toString());
        }
    }

    private static int partsNeededBy(Interval interval) {
        return switch (interval) {
            case DAY -> 3;
            case MONTH -> 2;
            case YEAR -> 1;
        };
    }

    private static LocalDate date(String typed, List<String> yearFirst) {
        int year = Integer.parseInt(yearFirst.get(0));
        if (year < FIRST_YEAR) {
            throw Problem.badRequest("date-too-early", typed, String.valueOf(FIRST_YEAR));
        }
        try {
            return LocalDate.of(
                    year,
                    yearFirst.size() > 1 ? Integer.parseInt(yearFirst.get(1)) : 1,
                    yearFirst.size() > 2 ? Integer.parseInt(yearFirst.get(2)) : 1);
        } catch (DateTimeException e) {
            throw Problem.badRequest("date-impossible", typed);
        }
    }
}
