package org.ciconia.saml.inspect;

import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Finding;
import org.ciconia.identity.problem.Refusal;
import org.jspecify.annotations.Nullable;

/** Collects what is wrong, where a login would stop at the first thing. */
final class Findings {
    private final Set<Finding> found = new LinkedHashSet<>();

    void add(Finding finding) {
        found.add(finding);
    }

    void error(ErrorCode problem, String message) {
        error(problem.code(), message);
    }

    void error(String code, String message) {
        found.add(Finding.error(code, message));
    }

    void error(Refusal refusal) {
        error(refusal.error(), refusal.sentence());
    }

    void warning(String code, String message) {
        found.add(Finding.warning(code, message));
    }

    void check(Runnable check) {
        attempt(() -> {
            check.run();
            return true;
        });
    }

    /** Empty if it was refused, which is then a finding. */
    <T> Optional<T> attempt(Supplier<T> reading) {
        try {
            return Optional.of(reading.get());
        } catch (Refusal refusal) {
            error(refusal);
            return Optional.empty();
        }
    }

    List<Finding> all() {
        return found.stream().sorted(Comparator.comparing(Finding::severity)).toList();
    }

    /** An element that cannot be read, for instance because it is there twice, gives a finding and no value. */
    <T> @Nullable T read(Supplier<Optional<T>> reading) {
        return attempt(reading).flatMap(value -> value).orElse(null);
    }
}
