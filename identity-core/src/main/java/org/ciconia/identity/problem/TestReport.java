package org.ciconia.identity.problem;

import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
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
            @Nullable String fix) {
        private static final Duration PROMPT = Duration.ofSeconds(5);

        public static Check passed(String name, String expected, String actual) {
            return new Check(name, "passed", expected, Refusal.oneLine(actual), null, null);
        }

        public static Check failed(String name, Refusal refusal) {
            String code = refusal.error().code();
            return new Check(name, "failed", refusal.expected(), refusal.actual(), code, Fixes.of(code));
        }

        public static Check skipped(String name, String because) {
            return new Check(name, "skipped", "", because, null, null);
        }

        /** A slow answer would not stop a login, so it is only a warning. */
        public static Check ofSpeed(Duration delay, String since) {
            String expected = "here within " + PROMPT.toSeconds() + " s of " + since;
            String actual = "after " + Math.max(0, delay.toSeconds()) + " s";
            return delay.compareTo(PROMPT) < 0
                    ? passed("Speed", expected, actual)
                    : new Check("Speed", "warning", expected, actual, "answer-slow", Fixes.of("answer-slow"));
        }

        public boolean hasFailed() {
            return result.equals("failed");
        }
    }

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

    public static TestReport of(
            String party, Instant at, @Nullable String level, List<Check> checks, List<Received> attributes) {
        String problem = checks.stream()
                .sorted(Comparator.comparing(check -> !check.hasFailed()))
                .flatMap(check -> Stream.ofNullable(check.code()))
                .findFirst()
                .orElse(null);
        return new TestReport(
                party,
                at,
                checks.stream().noneMatch(Check::hasFailed),
                problem,
                level,
                List.copyOf(checks),
                attributes);
    }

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
