package org.ciconia.devkit.browser;

import static java.util.Objects.requireNonNullElse;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.ciconia.identity.problem.InvalidInput;
import org.jspecify.annotations.Nullable;

/**
 * A request that a browser is about to make.
 *
 * @param form the fields to post, or absent for a GET
 */
public record Visit(URI url, @Nullable List<Map.Entry<String, String>> form) {
    public static Visit get(String url) {
        try {
            return new Visit(new URI(url), null);
        } catch (URISyntaxException e) {
            throw new InvalidInput(String.valueOf(e.getMessage()), e);
        }
    }

    /** The same form with one field changed or added. */
    public Visit with(String name, String value) {
        return new Visit(
                url,
                Stream.concat(without(name).fields().stream(), Stream.of(Map.entry(name, value)))
                        .toList());
    }

    public Visit without(String name) {
        return new Visit(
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
