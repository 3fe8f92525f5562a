package org.ciconia.sensors.page;

import java.time.ZonedDateTime;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.ciconia.sensors.query.Source;
import org.ciconia.sensors.readings.History;
import org.ciconia.sensors.readings.Span;

/**
 * One device's values for a span of time.
 *
 * @param rows one for each step of the span
 * @param latest the newest of all its readings, whatever the span
 */
public record Logbook(Source source, List<Measure> measures, List<Row> rows, Optional<Row> latest) {
    /** @param values only those that are present */
    public record Row(ZonedDateTime time, Map<Measure, Double> values) {
        public Optional<Double> get(Measure measure) {
            return Optional.ofNullable(values.get(measure));
        }
    }

    static Logbook ofStation(Source station, Span span, History history) {
        return new Logbook(
                station,
                Measure.OF_STATION,
                history.ofStation(station.mac(), span).stream()
                        .map(step -> row(
                                step.start(),
                                measure -> Optional.ofNullable(step.value()).flatMap(measure::in)))
                        .toList(),
                history.latestOfStation(station.mac())
                        .map(last -> row(last.start().atZone(span.zone()), measure -> measure.in(last))));
    }

    static Logbook ofMote(Source mote, Span span, History history) {
        return new Logbook(
                mote,
                Measure.OF_MOTE,
                history.ofMote(mote.mac(), span).stream()
                        .map(step -> row(
                                step.start(),
                                measure -> Optional.ofNullable(step.value()).flatMap(measure::in)))
                        .toList(),
                history.latestOfMote(mote.mac())
                        .map(last -> row(last.time().atZone(span.zone()), measure -> measure.in(last))));
    }

    /** From the first row with a value to the last, with the gaps between them. */
    public List<Row> filledRows() {
        int[] filled = IntStream.range(0, rows.size())
                .filter(row -> !rows.get(row).values().isEmpty())
                .toArray();
        return filled.length == 0 ? List.of() : rows.subList(filled[0], filled[filled.length - 1] + 1);
    }

    /** What stands below the temperature on the card of latest readings. */
    public List<Measure> lesserMeasures() {
        return measures.contains(Measure.WIND)
                ? List.of(Measure.WIND, Measure.PEAK_WIND)
                : List.of(Measure.HUMIDITY, Measure.LIGHT);
    }

    List<Optional<Double>> column(Measure measure) {
        return rows.stream().map(row -> row.get(measure)).toList();
    }

    private static Row row(ZonedDateTime time, Function<Measure, Optional<Double>> read) {
        Map<Measure, Double> values = new EnumMap<>(Measure.class);
        for (Measure measure : Measure.values()) {
            read.apply(measure).ifPresent(value -> values.put(measure, value));
        }
        return new Row(time, values);
    }
}
