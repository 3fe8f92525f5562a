package org.ciconia.sensors.page;

import java.time.ZonedDateTime;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ciconia.sensors.query.Source;
import org.ciconia.sensors.readings.History;
import org.ciconia.sensors.readings.Interval;
import org.ciconia.sensors.readings.Span;
import org.ciconia.sensors.text.Texts;

/** The readings that a reader has chosen, in the reader's language. Charts, tables and the download all show one of these. */
public record Report(Choice choice, Optional<Logbook> weather, List<Logbook> rooms, Texts texts) {
    static Report of(Choice choice, History history, Texts texts) {
        return new Report(
                choice,
                choice.station().map(station -> Logbook.ofStation(station, choice.span(), history)),
                choice.rooms().stream()
                        .map(room -> Logbook.ofMote(room, choice.span(), history))
                        .toList(),
                texts);
    }

    public Span span() {
        return choice.span();
    }

    public List<Logbook> logbooks() {
        return Stream.concat(weather.stream(), rooms.stream()).toList();
    }

    public boolean showsInvented() {
        return logbooks().stream().anyMatch(logbook -> logbook.source().invented());
    }

    public String period() {
        return texts.time("format." + span().interval().key(), span().date());
    }

    public String nameOf(Source source) {
        return source.invented() ? texts.get("invented.name", source.name()) : source.name();
    }

    public String namesOf(List<Source> sources) {
        return sources.stream().map(this::nameOf).collect(Collectors.joining("; "));
    }

    /** On the day of a clock change, only the offset tells two hours apart. */
    public String labelOf(ZonedDateTime step) {
        if (span().interval() != Interval.DAY) {
            return texts.time("format.date", step);
        }
        boolean clocksChange = !span().start().getOffset().equals(span().end().getOffset());
        return step.toLocalTime() + (clocksChange ? " (" + step.getOffset() + ")" : "");
    }
}
