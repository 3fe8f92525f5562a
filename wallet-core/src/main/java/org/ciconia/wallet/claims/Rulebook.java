package org.ciconia.wallet.claims;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ciconia.identity.mapping.AttributeRule;
import org.ciconia.identity.model.Attribute;

/** What the EU's PID rulebook calls each attribute, and those of its values that differ from OpenID Connect's. */
final class Rulebook {
    /** No claim has this name: it stands for the two below. */
    private static final String BIRTH_NAME = "birth_given_name + birth_family_name";

    private static final String BIRTH_GIVEN_NAME = "birth_given_name";
    private static final String BIRTH_FAMILY_NAME = "birth_family_name";

    /** Unknown and stateless, which a service would take for countries. */
    private static final List<String> NO_NATIONALITY = List.of("QU", "QS");

    /** Those that every PID has come first, then the others from the usual to the rare. */
    static final List<AttributeRule> RULES = List.of(
            rule("family_name", Attribute.SURNAME),
            rule("given_name", Attribute.GIVEN_NAME),
            rule("birthdate", Attribute.DATE_OF_BIRTH),
            rule("nationalities", Attribute.NATIONALITY),
            rule("place_of_birth", Attribute.PLACE_OF_BIRTH),
            rule("place_of_birth.locality", Attribute.TOWN_OF_BIRTH),
            rule("address", Attribute.ADDRESS),
            rule("address.country", Attribute.COUNTRY_OF_RESIDENCE),
            rule("place_of_birth.country", Attribute.COUNTRY_OF_BIRTH),
            rule("sex", Attribute.GENDER),
            rule(BIRTH_FAMILY_NAME, Attribute.INHERITED_FAMILY_NAME),
            rule(BIRTH_NAME, Attribute.BIRTH_NAME),
            rule("email", Attribute.EMAIL),
            rule("phone_number", Attribute.PHONE));

    private Rulebook() {}

    static Need needFor(AttributeRule rule) {
        return rule.name().equals(BIRTH_NAME)
                ? Need.of(BIRTH_FAMILY_NAME).after(List.of(BIRTH_GIVEN_NAME, BIRTH_FAMILY_NAME))
                : Need.of(rule.name());
    }

    /** In the form that the rule can read. A value of the wrong type stays as it is, for the rule to refuse. */
    static Optional<Object> valueFor(AttributeRule rule, Map<String, Object> claims) {
        if (rule.name().equals(BIRTH_NAME)) {
            return claims.get(BIRTH_FAMILY_NAME) instanceof String
                    ? Optional.of(joined(claims, " ", BIRTH_GIVEN_NAME, BIRTH_FAMILY_NAME))
                    : Optional.empty();
        }
        return ClaimPath.of(rule.name()).in(claims).map(value -> converted(rule, value));
    }

    private static Object converted(AttributeRule rule, Object value) {
        Attribute attribute = rule.attribute();
        if (attribute.equals(Attribute.GENDER) && rule.form() == null && value instanceof Number code) {
            return code.doubleValue() == 1 ? "Male" : code.doubleValue() == 2 ? "Female" : "Unspecified";
        }
        if (attribute.equals(Attribute.NATIONALITY) && value instanceof List<?> codes) {
            return codes.stream()
                    .filter(code -> !NO_NATIONALITY.contains(String.valueOf(code)))
                    .toList();
        }
        if (attribute.equals(Attribute.PLACE_OF_BIRTH) && value instanceof Map<?, ?> place) {
            return joined(place, ", ", "locality", "region", "country");
        }
        return value;
    }

    private static String joined(Map<?, ?> object, String separator, String... names) {
        return Stream.of(names)
                .map(name -> object.get(name) instanceof String text ? text.strip() : "")
                .filter(text -> !text.isEmpty())
                .collect(Collectors.joining(separator));
    }

    private static AttributeRule rule(String claim, Attribute attribute) {
        return new AttributeRule(claim, attribute, null);
    }
}
