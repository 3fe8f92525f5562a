package org.ciconia.mock.saml;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.ciconia.identity.model.Identity;
import org.ciconia.identity.model.Level;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.jspecify.annotations.Nullable;
import org.opensaml.saml.saml2.core.AuthnContext;
import org.opensaml.saml.saml2.core.RequestedAuthnContext;

/**
 * A RequestedAuthnContext. The password classes rank as the level low.
 *
 * @param uris empty if any login will do
 */
public record Contexts(Comparison comparison, List<String> uris) {
    static final Contexts ANY = new Contexts(Comparison.MINIMUM, List.of());

    private static final Set<String> PASSWORDS = Set.of(AuthnContext.PASSWORD_AUTHN_CTX, AuthnContext.PPT_AUTHN_CTX);

    public enum Comparison {
        EXACT,
        MINIMUM,
        BETTER,
        MAXIMUM
    }

    static Contexts of(@Nullable RequestedAuthnContext requested) {
        if (requested == null) {
            return ANY;
        }
        List<String> uris = requested.getAuthnContextClassRefs().stream()
                .flatMap(reference -> Stream.ofNullable(reference.getURI()))
                .toList();
        if (uris.isEmpty()) {
            throw unavailable("an AuthnContextClassRef", "only declarations, or nothing");
        }
        if (uris.contains(AuthnContext.UNSPECIFIED_AUTHN_CTX)) {
            return ANY;
        }
        Contexts contexts = new Contexts(
                requested.getComparison() == null
                        ? Comparison.EXACT
                        : Comparison.valueOf(requested.getComparison().name()),
                uris);
        boolean unranked = contexts.comparison != Comparison.EXACT
                && contexts.ranks().findAny().isEmpty();
        if (unranked
                || (contexts.comparison == Comparison.BETTER && contexts.ranks().allMatch(Level.HIGH::equals))) {
            throw unavailable("a level that we know and can reach", contexts);
        }
        return contexts;
    }

    /** The lowest level that would do. */
    public Level least() {
        Level lowest = ranks().min(Comparator.naturalOrder()).orElse(Level.MINIMAL);
        return switch (comparison) {
            case EXACT, MINIMUM -> lowest;
            case BETTER -> Level.ofQaa(String.valueOf(lowest.qaa() + 1)).orElse(Level.HIGH);
            case MAXIMUM -> Level.MINIMAL;
        };
    }

    /** The context to state for this citizen, if any will do. A level may be stated lower, but never higher. */
    public Optional<String> metBy(Identity citizen) {
        String own = citizen.levelUri();
        if (uris.isEmpty() || (comparison != Comparison.BETTER && uris.contains(own))) {
            return Optional.of(own);
        }
        return switch (comparison) {
            case MINIMUM, BETTER ->
                Optional.of(citizen.level())
                        .filter(level -> level.meets(least()))
                        .map(Level::uri);
            case EXACT -> strongestUpTo(citizen.level());
            case MAXIMUM ->
                ranks().anyMatch(level -> level.meets(citizen.level()) && level != citizen.level())
                        ? Optional.of(citizen.level().uri())
                        : strongestUpTo(citizen.level());
        };
    }

    private Optional<String> strongestUpTo(Level reached) {
        return uris.stream()
                .filter(uri -> rank(uri).filter(reached::meets).isPresent())
                .max(Comparator.comparing(uri -> rank(uri).orElseThrow()));
    }

    private Stream<Level> ranks() {
        return uris.stream().flatMap(uri -> rank(uri).stream());
    }

    private static Optional<Level> rank(String uri) {
        return PASSWORDS.contains(uri) ? Optional.of(Level.LOW) : Level.ofUri(uri);
    }

    private static Refusal unavailable(String expected, Object actual) {
        return new Refusal(ErrorCode.LEVEL_UNAVAILABLE, expected, actual);
    }

    @Override
    public String toString() {
        return comparison.name().toLowerCase(Locale.ROOT) + " " + uris;
    }
}
