package org.ciconia.saml.exchange;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.ciconia.saml.model.Attribute;
import org.ciconia.saml.model.Authentication;
import org.ciconia.saml.model.Country;
import org.ciconia.saml.model.Demands;
import org.ciconia.saml.model.Form;
import org.ciconia.saml.model.Identity;
import org.ciconia.saml.model.Need;
import org.ciconia.saml.problem.Problem;
import org.ciconia.saml.problem.Refusal;
import org.jspecify.annotations.Nullable;

/** Whether an identity is the one that was asked for. */
public final class IdentityChecks {
    private IdentityChecks() {}

    /** Returns it at the level to report. */
    public static Identity requireLevel(Identity identity, Need asked) {
        return asked.assurance()
                .accept(identity)
                .orElseThrow(() -> new Refusal(
                        Problem.LEVEL_TOO_LOW,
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
                    Problem.LOGIN_STALE,
                    "a new login, as the request says ForceAuthn",
                    "an AuthnInstant "
                            + Duration.between(authentication.at(), since).toSeconds() + " s before the request");
        }
    }

    static void requireAttributes(Identity identity, Need asked) {
        List<String> missing = asked.required().stream()
                .filter(attribute -> identity.first(attribute).isEmpty())
                .map(Attribute::key)
                .toList();
        if (!missing.isEmpty()) {
            throw new Refusal(Problem.ATTRIBUTE_MISSING, "every required attribute", "none for " + missing);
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
                        throw new Refusal(Problem.IDENTIFIER_WRONG, expected, "another form");
                    }
                    Country from = Country.of(identifier.substring(0, 2));
                    Country to = Country.of(identifier.substring(3, 5));
                    if ((origin != null && !from.equals(origin)) || !to.equals(destination)) {
                        throw new Refusal(Problem.IDENTIFIER_WRONG, expected, from + "/" + to + "/...");
                    }
                });
    }
}
