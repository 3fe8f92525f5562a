package org.ciconia.net.report;

import java.util.stream.Stream;
import org.ciconia.net.results.Figures;

/** @param code stable, for programs */
public record Diagnosis(String code, String message) {
    /** Each {@code %s} stands for a value. Numbers get three digits. */
    public static Diagnosis of(String code, String format, Object... values) {
        return new Diagnosis(
                code,
                format.formatted(Stream.of(values)
                        .map(value -> value instanceof Double number ? Figures.format(number) : value)
                        .toArray()));
    }
}
