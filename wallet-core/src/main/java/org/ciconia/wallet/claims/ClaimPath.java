package org.ciconia.wallet.claims;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.ciconia.oidc.claims.ClaimValues;

/** Where a claim is in a PID, from the top down. */
public record ClaimPath(List<String> steps) {

    /** Dots lead into objects, as in the attribute rules of an OpenID provider. */
    public static ClaimPath of(String name) {
        String top = ClaimValues.topOf(name);
        return new ClaimPath(Stream.concat(
                        Stream.of(top),
                        Stream.of(name.substring(top.length()).split("\\.", -1)).skip(1))
                .toList());
    }

    Optional<Object> in(Map<String, Object> claims) {
        Optional<Object> found = Optional.of(claims);
        for (String step : steps) {
            found = found.map(value -> value instanceof Map<?, ?> object ? object.get(step) : null);
        }
        return found;
    }

    String top() {
        return steps.get(0);
    }
}
