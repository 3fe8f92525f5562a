package org.ciconia.loadtest.measure;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Names why a request got no answer, in few enough words that like failures are counted together. */
public final class Failures {
    public static final String REFUSED = "connection refused";

    private static final int DEEPEST_CAUSE = 10;
    private static final List<Map.Entry<String, String>> KNOWN = List.of(
            Map.entry("assign requested address", GeneratorLimit.OUT_OF_PORTS),
            Map.entry("address already in use", GeneratorLimit.OUT_OF_PORTS),
            Map.entry("too many open files", GeneratorLimit.OUT_OF_FILES),
            Map.entry("failed to open a socket", GeneratorLimit.OUT_OF_FILES),
            Map.entry("refused", REFUSED),
            Map.entry("timeout", "timed out"),
            Map.entry("timed out", "timed out"),
            Map.entry("sslhandshake", "TLS handshake failed (is knee.ca right?)"),
            Map.entry("premature close", "connection closed"),
            Map.entry("closed", "connection closed"),
            Map.entry("broken pipe", "connection closed"),
            Map.entry("reset", "connection closed"));

    private Failures() {}

    public static String nameOf(Throwable thrown) {
        String text = Stream.iterate(thrown, Objects::nonNull, Throwable::getCause)
                .limit(DEEPEST_CAUSE)
                .map(String::valueOf)
                .collect(Collectors.joining(" "))
                .toLowerCase(Locale.ROOT);
        return KNOWN.stream()
                .filter(known -> text.contains(known.getKey()))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse("no answer (" + thrown.getClass().getSimpleName() + ")");
    }
}
