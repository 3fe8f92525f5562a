package org.ciconia.sensors.readings;

import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.stream.Stream;

/** The day, month or year that holds a date, as the clocks of one time zone count it. */
public record Span(Interval interval, LocalDate date, ZoneId zone) {
    public ZonedDateTime start() {
        return interval.firstDay(date).atStartOfDay(zone);
    }

    /** The first moment after the span. */
    public ZonedDateTime end() {
        return interval.shift(interval.firstDay(date), 1).atStartOfDay(zone);
    }

    /** When each step begins: the quarter hours of a day, of which a clock change makes 92 or 100, or else the days. */
    public List<ZonedDateTime> steps() {
        ZonedDateTime end = end();
        return interval == Interval.DAY
                ? Stream.iterate(start(), end::isAfter, step -> step.plus(QuarterHours.LENGTH))
                        .toList()
                : interval.firstDay(date)
                        .datesUntil(end.toLocalDate())
                        .map(day -> day.atStartOfDay(zone))
                        .toList();
    }
}
