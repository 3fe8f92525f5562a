package org.ciconia.saml.profile;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.ciconia.identity.model.Identity;
import org.ciconia.identity.model.Level;
import org.ciconia.identity.model.Level.Assurance;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.jspecify.annotations.Nullable;

/** What a plain service provider's RequestedAuthnContext asks for, and how the level reached is told to it. */
final class PlainLevels {
    private static final String CLASSES = "urn:oasis:names:tc:SAML:2.0:ac:classes:";

    /** What products ask for when nobody has told them about levels. */
    private static final Set<String> ANY_LOGIN =
            Set.of(CLASSES + "unspecified", CLASSES + "Password", CLASSES + "PasswordProtectedTransport");

    private PlainLevels() {}

    /** A stronger login is always accepted. Under "exact" and "maximum" it is then reported at the level asked for. */
    static Assurance assurance(AuthnRequest.RequestedContext asked) {
        List<Level> known = levelsIn(asked);
        if (asked.comparison().equals("exact") && known.size() < asked.uris().size()) {
            Stream<String> others =
                    asked.uris().stream().filter(uri -> levelOf(uri).isEmpty());
            return Assurance.oneOf(Stream.concat(
                            others, urisOf(level -> known.stream().anyMatch(level::meets)))
                    .distinct()
                    .toList());
        }
        Optional<Level> lowest = known.stream().min(Comparator.naturalOrder());
        Optional<Level> least = switch (asked.comparison()) {
            case "exact", "minimum" -> lowest;
            case "better" -> lowest.flatMap(level -> Level.ofQaa(String.valueOf(level.qaa() + 1)));
            case "maximum" -> lowest.map(level -> level.meets(Level.LOW) ? Level.LOW : level);
            default ->
                throw new Refusal(
                        ErrorCode.REQUEST_INVALID, "Comparison exact, minimum, maximum or better", asked.comparison());
        };
        return least.map(Assurance::atLeast)
                .orElseThrow(() ->
                        new Refusal(ErrorCode.LEVEL_UNAVAILABLE, "a level that we know and can reach", asked.uris()));
    }

    /** A password class is never claimed, as we do not know that a password was used. The true level is told in its place. */
    static Identity asStated(Identity identity, AuthnRequest.@Nullable RequestedContext asked) {
        if (asked == null
                || (asked.comparison().equals("exact") && asked.uris().stream().anyMatch(ANY_LOGIN::contains))) {
            return identity;
        }
        List<String> statable = switch (asked.comparison()) {
            case "exact" -> asked.uris();
            case "maximum" ->
                urisOf(level -> levelsIn(asked).stream().anyMatch(most -> most.meets(level)))
                        .toList();
            default -> List.of(identity.levelUri());
        };
        return Assurance.oneOf(statable).accept(identity).orElse(identity);
    }

    private static List<Level> levelsIn(AuthnRequest.RequestedContext asked) {
        return asked.uris().stream().flatMap(uri -> levelOf(uri).stream()).toList();
    }

    private static Optional<Level> levelOf(String uri) {
        return ANY_LOGIN.contains(uri) ? Optional.of(Level.LOW) : Level.ofUri(uri);
    }

    private static Stream<String> urisOf(Predicate<Level> wanted) {
        return Stream.of(Level.values()).filter(wanted).map(Level::uri);
    }
}
