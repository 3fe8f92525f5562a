package org.ciconia.wallet.claims;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.ciconia.oidc.claims.ClaimValues;
import org.jspecify.annotations.Nullable;

/** Where a claim is in a PID, from the top down. */
public record ClaimPath(List<String> steps) {
    private static final String EVERY_ELEMENT = "[]";

    /** Dots lead into objects, as in the attribute rules of an OpenID provider. */
    public static ClaimPath of(String name) {
        String top = ClaimValues.topOf(name);
        return new ClaimPath(Stream.concat(
                        Stream.of(top),
                        Stream.of(name.substring(top.length()).split("\\.", -1)).skip(1))
                .toList());
    }

    public ClaimPath member(String name) {
        return new ClaimPath(Stream.concat(steps.stream(), Stream.of(name)).toList());
    }

    public ClaimPath everyElement() {
        return member(EVERY_ELEMENT);
    }

    /** As DCQL writes it, where null stands for every element of an array. */
    public List<@Nullable String> pointer() {
        List<@Nullable String> pointer = new ArrayList<>();
        steps.forEach(step -> pointer.add(step.equals(EVERY_ELEMENT) ? null : step));
        return pointer;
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
