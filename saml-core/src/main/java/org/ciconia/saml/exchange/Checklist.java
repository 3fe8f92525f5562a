package org.ciconia.saml.exchange;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.ciconia.saml.problem.Fixes;
import org.ciconia.saml.problem.Refusal;
import org.jspecify.annotations.Nullable;

/** Runs checks one by one and notes each, where a login would stop at the first that fails. */
final class Checklist {
    private final List<TestReport.Check> checks = new ArrayList<>();

    /** @param check returns what it saw, or throws a {@link Refusal} */
    boolean run(String name, String expected, Supplier<String> check) {
        try {
            checks.add(new TestReport.Check(name, "passed", expected, Refusal.oneLine(check.get()), null, null));
            return true;
        } catch (Refusal refusal) {
            String code = refusal.problem().code();
            checks.add(
                    new TestReport.Check(name, "failed", refusal.expected(), refusal.actual(), code, Fixes.of(code)));
            return false;
        }
    }

    /** For what would not stop a login. */
    void advise(String name, String code, boolean fine, String expected, String actual) {
        checks.add(new TestReport.Check(
                name, fine ? "passed" : "warning", expected, actual, fine ? null : code, fine ? null : Fixes.of(code)));
    }

    /** For a check that what came equals what was expected. */
    boolean same(String name, String expected, Runnable check) {
        return run(name, expected, () -> {
            check.run();
            return expected;
        });
    }

    void skip(String name, String because) {
        checks.add(new TestReport.Check(name, "skipped", "", because, null, null));
    }

    boolean allPassed() {
        return checks.stream().noneMatch(check -> check.result().equals("failed"));
    }

    TestReport report(String party, Instant at, @Nullable String level, List<TestReport.Received> attributes) {
        Optional<String> problem = checks.stream()
                .sorted(Comparator.comparing(check -> !check.result().equals("failed")))
                .flatMap(check -> Stream.ofNullable(check.code()))
                .findFirst();
        return new TestReport(party, at, allPassed(), problem.orElse(null), level, List.copyOf(checks), attributes);
    }
}
