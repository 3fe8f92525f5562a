package org.ciconia.testkit;

import static java.util.Objects.requireNonNullElse;

import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A request that a browser is about to make.
 *
 * @param form the fields to post, or absent for a GET
 */
public record BrowserRequest(URI url, List<Map.Entry<String, String>> form) {
    public static BrowserRequest get(String url) {
        return new BrowserRequest(URI.create(url), null);
    }

    /** The same form with one field changed or added. */
    public BrowserRequest with(String name, String value) {
        return new BrowserRequest(
                url,
                Stream.concat(without(name).fields().stream(), Stream.of(Map.entry(name, value)))
                        .toList());
    }

    public BrowserRequest without(String name) {
        return new BrowserRequest(
                url,
                fields().stream().filter(field -> !field.getKey().equals(name)).toList());
    }

    public Optional<String> field(String name) {
        return fields().stream()
                .filter(field -> field.getKey().equals(name))
                .map(Map.Entry::getValue)
                .findFirst();
    }

    private List<Map.Entry<String, String>> fields() {
        return requireNonNullElse(form, List.of());
    }
}
