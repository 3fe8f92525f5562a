package org.ciconia.saml.model;

import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.ciconia.saml.problem.Problem;
import org.ciconia.saml.problem.Refusal;

/**
 * The levels that a requester accepts: a minimum, or an exact list.
 *
 * @param level the minimum, or the lowest notified level in the list
 * @param exactly URIs; empty if the level is a minimum
 */
public record Assurance(Level level, List<String> exactly) {
    public static Assurance atLeast(Level level) {
        return new Assurance(level, List.of());
    }

    public static Assurance oneOf(List<String> uris) {
        return new Assurance(
                uris.stream()
                        .flatMap(uri -> Level.ofUri(uri).stream())
                        .min(Comparator.naturalOrder())
                        .orElse(Level.MINIMAL),
                uris);
    }

    /** Whether someone who reaches this level, and these non-notified ones, can be accepted. */
    public boolean isWithin(Level highest, Collection<String> nonNotified) {
        return exactly.isEmpty()
                ? highest.meets(level)
                : listedUpTo(highest).isPresent() || !Collections.disjoint(exactly, nonNotified);
    }

    /** The identity as it may be reported. For an exact list a notified level may be stated lower, but never higher. */
    public Optional<Identity> accept(Identity identity) {
        if (exactly.isEmpty()) {
            return Optional.of(identity.at(identity.level()))
                    .filter(same -> same.level().meets(level));
        }
        return exactly.contains(identity.levelUri())
                ? Optional.of(identity)
                : listedUpTo(identity.level()).map(identity::at);
    }

    /** Without whatever lies below this level. A non-notified level has no rank, so it lies below every other. */
    public Assurance noLowerThan(Level least) {
        if (least == Level.MINIMAL || exactly.isEmpty()) {
            return level.meets(least) ? this : atLeast(least);
        }
        List<String> left = exactly.stream()
                .filter(uri ->
                        Level.ofUri(uri).filter(listed -> listed.meets(least)).isPresent())
                .toList();
        if (left.isEmpty()) {
            throw new Refusal(Problem.LEVEL_NOT_ALLOWED, "a request for at least " + least.key(), this);
        }
        return oneOf(left);
    }

    private Optional<Level> listedUpTo(Level highest) {
        return exactly.stream()
                .flatMap(uri -> Level.ofUri(uri).stream())
                .filter(highest::meets)
                .max(Comparator.naturalOrder());
    }

    @Override
    public String toString() {
        return exactly.isEmpty() ? "at least " + level.key() : "one of " + exactly;
    }
}
