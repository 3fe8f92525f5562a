package org.ciconia.sensors.query;

import java.time.ZoneId;
import java.util.stream.Stream;
import org.ciconia.sensors.readings.Interval;
import org.ciconia.sensors.readings.Source;
import org.ciconia.sensors.readings.Sources;
import org.ciconia.sensors.readings.Span;
import org.ciconia.sensors.text.Problem;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;

/** Turns what a reader wrote into a device and a span of time, or into a problem that quotes it. */
@Component
public record Queries(Sources sources) {
    public Span span(String interval, String date, ZoneId zone) {
        Interval known = Stream.of(Interval.values())
                .filter(one -> one.key().equalsIgnoreCase(interval.strip()))
                .findFirst()
                .orElseThrow(() -> Problem.badRequest("interval-unknown", interval));
        return new Span(known, TypedDate.read(date, known), zone);
    }

    public Source source(Source.Kind kind, String mac) {
        return sources.find(kind, mac)
                .orElseThrow(() -> new Problem(HttpStatus.NOT_FOUND, kind.key() + "-unknown", mac));
    }
}
