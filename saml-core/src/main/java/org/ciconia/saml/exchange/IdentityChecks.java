package org.ciconia.saml.exchange;

import java.util.List;
import java.util.Map;
import org.ciconia.saml.model.Attribute;
import org.ciconia.saml.model.Country;
import org.ciconia.saml.model.Identity;
import org.ciconia.saml.model.Need;
import org.ciconia.saml.problem.Problem;
import org.ciconia.saml.problem.Refusal;
import org.ciconia.saml.profile.Profile;
import org.jspecify.annotations.Nullable;

/** Whether an identity is the one that was asked for. */
public final class IdentityChecks {
    private IdentityChecks() {}

    public static void requireLevel(Identity identity, Need asked) {
        if (!identity.level().meets(asked.level())) {
            throw new Refusal(
                    Problem.LEVEL_TOO_LOW,
                    "at least " + asked.level().key(),
                    identity.level().key());
        }
    }

    /** What the requester's profile can say of the identity, if that is all it requires. */
    public static Identity carriedBy(Profile profile, Identity identity, Need asked) {
        Identity carried = identity.only(identity.attributes().entrySet().stream()
                .filter(entry -> entry.getValue().stream().allMatch(value -> profile.carries(entry.getKey(), value)))
                .map(Map.Entry::getKey)
                .toList());
        requireAttributes(carried, asked);
        return carried;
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
        identity.first(Attribute.IDENTIFIER).ifPresent(identifier -> {
            Country from = Country.of(identifier.substring(0, 2));
            Country to = Country.of(identifier.substring(3, 5));
            if ((origin != null && !from.equals(origin)) || !to.equals(destination)) {
                String expected = (origin == null ? "??" : origin.code()) + "/" + destination + "/...";
                throw new Refusal(Problem.IDENTIFIER_WRONG, expected, from + "/" + to + "/...");
            }
        });
    }
}
