package org.ciconia.identity.problem;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a test login went.
 *
 * @param problem the code of the first check that did not pass; absent if all did
 * @param level the level that the answer counts for
 */
public record TestReport(
        String party,
        Instant at,
        boolean passed,
        @Nullable String problem,
        @Nullable String level,
        List<Check> checks,
        List<Received> attributes) {

    /** @param result {@code passed}, {@code failed}, {@code warning} or {@code skipped} */
    public record Check(
            String name,
            String result,
            String expected,
            String actual,
            @Nullable String code,
            @Nullable String fix) {}

    /**
     * @param mappedTo our name for it; absent if it has none
     * @param note why its values cannot be read, or how it might be mapped
     */
    public record Received(
            String name,
            @Nullable String mappedTo,
            List<String> values,
            List<String> readAs,
            @Nullable String note) {}

    /** What may be stored. */
    public TestReport withoutValues() {
        return new TestReport(
                party,
                at,
                passed,
                problem,
                level,
                checks,
                attributes.stream()
                        .map(one -> new Received(one.name(), one.mappedTo(), List.of(), List.of(), one.note()))
                        .toList());
    }
}
