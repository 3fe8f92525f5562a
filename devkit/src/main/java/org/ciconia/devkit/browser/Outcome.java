package org.ciconia.devkit.browser;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jsoup.nodes.Element;
import org.jspecify.annotations.Nullable;

/** How a walked login ended. This is the JSON of {@code ciconia login}. */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Outcome(
        String status,
        @Nullable String level,
        @Nullable String ipVersion,
        Map<String, List<String>> attributes,
        @Nullable String problem,
        @Nullable String message,
        @Nullable String reference,
        List<Hop> hops) {

    /** Empty while the login goes on. */
    public static Optional<Outcome> shownBy(Arrival arrival, List<Hop> hops) {
        Element identity = arrival.page().selectFirst("[data-signed-in]");
        if (identity != null) {
            Map<String, List<String>> attributes = identity.select("[data-attribute]").stream()
                    .collect(Collectors.groupingBy(
                            value -> value.attr("data-attribute"),
                            LinkedHashMap::new,
                            Collectors.mapping(value -> value.attr("data-value"), Collectors.toList())));
            return Optional.of(new Outcome(
                    "success",
                    identity.attr("data-signed-in"),
                    identity.attr("data-ip-version"),
                    attributes,
                    null,
                    null,
                    null,
                    hops));
        }
        // The portal lets nobody reach a page below a service's own path who has not signed in.
        if (arrival.hop().status() == 200 && arrival.hop().url().matches("[^?]*/services/[^/?]+/.*")) {
            return Optional.of(new Outcome("success", null, null, Map.of(), null, null, null, hops));
        }
        return Optional.ofNullable(arrival.page().selectFirst("[data-problem]"))
                .map(note -> failure(
                        note.attr("data-problem"),
                        arrival.page().select("h1").text(),
                        note.attr("data-reference"),
                        hops));
    }

    static Outcome failure(String problem, String message, @Nullable String reference, List<Hop> hops) {
        return new Outcome("failure", null, null, Map.of(), problem, message, reference, hops);
    }

    public boolean succeeded() {
        return problem == null;
    }
}
