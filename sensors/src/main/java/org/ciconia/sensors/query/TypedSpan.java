package org.ciconia.sensors.query;

import java.time.ZoneId;
import java.util.stream.Stream;
import org.ciconia.sensors.readings.Interval;
import org.ciconia.sensors.readings.Span;
import org.ciconia.sensors.text.Problem;

/** Turns what a reader wrote into a span of time, or into a problem that quotes it. */
public final class TypedSpan {
    private TypedSpan() {}

    public static Span read(String interval, String date, ZoneId zone) {
        Interval known = Stream.of(Interval.values())
                .filter(one -> one.key().equalsIgnoreCase(interval.strip()))
                .findFirst()
                .orElseThrow(() -> Problem.badRequest("interval-unknown", interval));
        return new Span(known, TypedDate.read(date, known), zone);
    }
}
