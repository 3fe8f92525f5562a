package org.ciconia.sensors.pilot;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.ciconia.sensors.text.Problem;

/** The pilot's parameters: {@code /name/value/name/value}, in any order. Each may also stand in the query string. */
record PathPairs(Map<String, String> values) {
    /** The portal takes this parameter from any URL of a service. */
    private static final String PORTALS_LANGUAGE = "lang";

    static PathPairs of(String path, Map<String, String[]> query, List<String> known) {
        Map<String, String> values = new HashMap<>();
        List<String> segments =
                Stream.of(path.split("/")).filter(part -> !part.isEmpty()).toList();
        int next = 0;
        while (next < segments.size()) {
            String name = segments.get(next++);
            StringBuilder value = new StringBuilder(next < segments.size() ? segments.get(next++) : "");
            // A date that was typed with slashes arrives in pieces.
            while (name.equalsIgnoreCase("date")
                    && next < segments.size()
                    && segments.get(next).matches("[0-9]+")) {
                value.append('/').append(segments.get(next++));
            }
            put(values, name, value.toString(), known);
        }
        query.forEach((name, given) -> {
            if (!name.equals(PORTALS_LANGUAGE)) {
                Stream.of(given).forEach(value -> put(values, name, value, known));
            }
        });
        return new PathPairs(values);
    }

    private static void put(Map<String, String> values, String typedName, String value, List<String> known) {
        String name = typedName.toLowerCase(Locale.ROOT);
        if (!known.contains(name)) {
            throw Problem.badRequest("parameter-unknown", typedName, String.join(", ", known));
        }
        if (value.isBlank()) {
            throw Problem.badRequest("parameter-missing", name);
        }
        if (values.put(name, value) != null) {
            throw Problem.badRequest("parameter-repeated", name);
        }
    }

    String required(String name) {
        return optional(name).orElseThrow(() -> Problem.badRequest("parameter-missing", name));
    }

    Optional<String> optional(String name) {
        return Optional.ofNullable(values.get(name));
    }
}
