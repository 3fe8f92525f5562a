package org.ciconia.mock.wallet;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A claim's place in a credential. A step is a member's name, an index such as {@code [0]}, or {@code []} for every element. */
public record ClaimPath(List<String> steps) {
    static final ClaimPath ROOT = new ClaimPath(List.of());

    private static final String EVERY_ELEMENT = "[]";

    /** Reads a DCQL claims path pointer. */
    static ClaimPath of(JsonNode pointer) {
        return new ClaimPath(pointer.valueStream()
                .map(step -> step.isString() ? step.asString() : step.isNull() ? EVERY_ELEMENT : "[" + step + "]")
                .toList());
    }

    ClaimPath member(String name) {
        return new ClaimPath(Stream.concat(steps.stream(), Stream.of(name)).toList());
    }

    ClaimPath element(int index) {
        return member("[" + index + "]");
    }

    boolean selects(ClaimPath held) {
        return steps.size() == held.steps.size() && held.overlaps(this);
    }

    boolean contains(ClaimPath other) {
        return steps.size() <= other.steps.size() && other.overlaps(this);
    }

    /** Whether one of the two lies within the other. */
    boolean overlaps(ClaimPath asked) {
        return IntStream.range(0, Math.min(steps.size(), asked.steps.size()))
                .allMatch(i -> steps.get(i).equals(asked.steps.get(i))
                        || (asked.steps.get(i).equals(EVERY_ELEMENT)
                                && steps.get(i).startsWith("[")));
    }

    public String text() {
        return String.join(".", steps).replace(".[", "[");
    }
}
