package org.ciconia.sensors.page;

import java.time.LocalDate;
import java.time.ZonedDateTime;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.ciconia.sensors.device.Kind;
import org.ciconia.sensors.query.Source;
import org.ciconia.sensors.query.Sources;
import org.ciconia.sensors.query.TypedSpan;
import org.ciconia.sensors.readings.Interval;
import org.ciconia.sensors.readings.Span;

/** What a reader has chosen to see, among what: a span of time, one station and one group of rooms. */
public record Choice(
        Span span,
        LocalDate today,
        List<Source> stations,
        Optional<Source> station,
        List<List<Source>> roomGroups,
        List<Source> rooms) {
    /** More lines than this cannot be told apart in one chart. */
    private static final int ROOMS_TOGETHER = 4;

    static Choice of(Map<String, String> query, Sources sources, ZonedDateTime now) {
        Span span = TypedSpan.read(
                given(query, "interval").orElse(Interval.DAY.key()),
                given(query, "date").orElse(now.toLocalDate().toString()),
                now.getZone());
        List<Source> stations = sources.all(Kind.STATION);
        Optional<Source> station = given(query, "station")
                .map(mac -> sources.named(Kind.STATION, mac))
                .or(() -> stations.stream().findFirst());
        Optional<Source> room = given(query, "rooms").map(mac -> sources.named(Kind.MOTE, mac));
        List<List<Source>> groups = inGroups(sources.all(Kind.MOTE));
        List<Source> rooms = groups.stream()
                .filter(group -> room.map(group::contains).orElse(true))
                .findFirst()
                .orElse(List.of());
        return new Choice(span, now.toLocalDate(), stations, station, groups, rooms);
    }

    /** The query string that leads here. It holds only letters, digits and dashes, so nothing needs encoding. */
    public String query() {
        return query(span.interval(), span.date());
    }

    public String queryFor(Interval interval) {
        return query(interval, span.date());
    }

    public Optional<String> earlier() {
        return Optional.of(span.interval().shift(span.date(), -1))
                .filter(date -> !date.isBefore(LocalDate.EPOCH))
                .map(date -> query(span.interval(), date));
    }

    public Optional<String> later() {
        return span.end().toLocalDate().isAfter(today)
                ? Optional.empty()
                : Optional.of(query(span.interval(), span.interval().shift(span.date(), 1)));
    }

    private String query(Interval interval, LocalDate date) {
        Map<String, Object> query = new LinkedHashMap<>();
        query.put("interval", interval.key());
        query.put("date", date);
        station.filter(any -> stations.size() > 1).ifPresent(chosen -> query.put("station", chosen.mac()));
        if (roomGroups.size() > 1) {
            query.put("rooms", rooms.get(0).mac());
        }
        return query.entrySet().stream()
                .map(pair -> pair.getKey() + "=" + pair.getValue())
                .collect(Collectors.joining("&", "?", ""));
    }

    private static Optional<String> given(Map<String, String> query, String name) {
        return Optional.ofNullable(query.get(name)).filter(value -> !value.isBlank());
    }

    private static List<List<Source>> inGroups(List<Source> motes) {
        return IntStream.iterate(0, first -> first < motes.size(), first -> first + ROOMS_TOGETHER)
                .mapToObj(first -> motes.subList(first, Math.min(motes.size(), first + ROOMS_TOGETHER)))
                .toList();
    }
}
