package org.ciconia.identity.release;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.ciconia.identity.model.Attribute;
import org.ciconia.identity.model.Attribute.Form;
import org.ciconia.identity.model.Country;
import org.ciconia.identity.model.Identity;
import org.ciconia.identity.model.Identity.Authentication;
import org.ciconia.identity.model.LoginRequest.Demands;
import org.ciconia.identity.model.LoginRequest.Requirements;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.jspecify.annotations.Nullable;

/** Checks that an identity is the one that was asked for, whichever protocol brought it. */
public final class IdentityValidator {
    private IdentityValidator() {}

    /** Returns the identity at the level to report. */
    public static Identity requireLevel(Identity identity, Requirements asked) {
        return asked.assurance()
                .accept(identity)
                .orElseThrow(() -> new Refusal(
                        ErrorCode.LEVEL_TOO_LOW,
                        asked.assurance(),
                        requireNonNullElse(
                                identity.nonNotified(), identity.level().key())));
    }

    /** An IdP that ignores ForceAuthn would sign in whoever used this browser last. */
    public static void requireFreshLogin(Identity identity, Demands demands, Duration clockSkew) {
        Instant since = demands.freshSince();
        Authentication authentication = identity.authentication();
        if (since != null
                && authentication != null
                && authentication.at().plus(clockSkew).isBefore(since)) {
            throw new Refusal(
                    ErrorCode.LOGIN_STALE,
                    "a new login, as the request says ForceAuthn",
                    "an AuthnInstant "
                            + Duration.between(authentication.at(), since).toSeconds() + " s before the request");
        }
    }

    public static void requireAttributes(Map<Attribute, List<String>> values, Requirements asked) {
        List<String> missing = asked.required().stream()
                .filter(attribute -> values.getOrDefault(attribute, List.of()).isEmpty())
                .map(Attribute::key)
                .toList();
        if (!missing.isEmpty()) {
            throw new Refusal(ErrorCode.ATTRIBUTE_MISSING, "every required attribute", "none for " + missing);
        }
    }

    /**
     * An identifier names the citizen's country, then the one it was made for. So no country speaks for another.
     *
     * @param origin absent if any country will do
     */
    public static void requireIdentifierBetween(@Nullable Country origin, Country destination, Identity identity) {
        String expected = (origin == null ? "??" : origin.code()) + "/" + destination + "/...";
        identity.attributes().keySet().stream()
                .filter(Attribute::isIdentifier)
                .flatMap(attribute -> identity.first(attribute).stream())
                .forEach(identifier -> {
                    if (!Form.IDENTIFIER.accepts(identifier)) {
                        throw new Refusal(ErrorCode.IDENTIFIER_WRONG, expected, "another form");
                    }
                    Country from = Country.of(identifier.substring(0, 2));
                    Country to = Country.of(identifier.substring(3, 5));
                    if ((origin != null && !from.equals(origin)) || !to.equals(destination)) {
                        throw new Refusal(ErrorCode.IDENTIFIER_WRONG, expected, from + "/" + to + "/...");
                    }
                });
    }

    /** If both had the same identifier, a service would file one person's details under the other's. */
    public static void requireSubjectIsNotTheRepresentative(String subject, Identity identity) {
        if (identity.first(Attribute.IDENTIFIER.ofRepresentative()).equals(Optional.of(subject))) {
            throw new Refusal(
                    ErrorCode.SUBJECT_UNUSABLE, "a subject that names the person represented", "the representative");
        }
    }
}
