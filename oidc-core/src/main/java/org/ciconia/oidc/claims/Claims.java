package org.ciconia.oidc.claims;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ciconia.identity.model.Address;
import org.ciconia.identity.model.Address.Part;
import org.ciconia.identity.model.Ages;
import org.ciconia.identity.model.Attribute;
import org.ciconia.identity.model.Country;
import org.ciconia.identity.model.Identity;
import org.ciconia.identity.model.Vocabulary;

/** Attributes as claims. Each has its standard name if there is one, and else the name that it has in our settings. */
public final class Claims {

    public static final String NAME = "name";
    public static final String AGE_OVER = "age_over_";

    /** The claims that each scope stands for. */
    public static final Map<String, List<String>> SCOPES = Map.of(
            "profile", List.of("given_name", "family_name", "birthdate", NAME),
            "email", List.of("email"),
            "address", List.of("address"),
            "phone", List.of("phone_number"));

    private static final Map<Attribute, String> STANDARD = Map.of(
            Attribute.GIVEN_NAME, "given_name",
            Attribute.SURNAME, "family_name",
            Attribute.DATE_OF_BIRTH, "birthdate",
            Attribute.GENDER, "gender",
            Attribute.EMAIL, "email",
            Attribute.PHONE, "phone_number",
            Attribute.ADDRESS, "address",
            Attribute.NATIONALITY, "nationalities",
            Attribute.INHERITED_FAMILY_NAME, "birth_family_name",
            Attribute.AGE, "age_in_years");

    private Claims() {}

    public static String nameOf(Attribute attribute) {
        return attribute.equals(Attribute.AGE_OVER) ? AGE_OVER + 18 : STANDARD.getOrDefault(attribute, attribute.key());
    }

    /** What a claim is made from. Empty for a claim that we do not know. */
    public static List<Attribute> sourcesOf(String claim, Vocabulary vocabulary) {
        if (claim.equals(NAME)) {
            return List.of(Attribute.GIVEN_NAME, Attribute.SURNAME);
        }
        return ageIn(claim).isPresent()
                ? List.of(Attribute.AGE_OVER)
                : vocabulary
                        .requestable()
                        .filter(attribute -> nameOf(attribute).equals(claim))
                        .toList();
    }

    /** The age that a claim such as {@code age_over_18} asks about. */
    public static Optional<Integer> ageIn(String claim) {
        return claim.matches(AGE_OVER + "[1-9]\\d{0,2}")
                ? Optional.of(Integer.valueOf(claim.substring(AGE_OVER.length())))
                : Optional.empty();
    }

    /** Those of the wanted claims that the identity holds. A representative is always told of. */
    public static Map<String, Object> of(Identity identity, List<String> wanted) {
        Map<String, Object> claims = new LinkedHashMap<>();
        identity.attributes().forEach((attribute, values) -> {
            if (attribute.equals(Attribute.AGE_OVER)) {
                values.stream()
                        .filter(answer -> wanted.contains(AGE_OVER + Ages.threshold(answer)))
                        .forEach(answer -> claims.put(AGE_OVER + Ages.threshold(answer), Ages.isReached(answer)));
            } else if (attribute.isOfRepresentative() || wanted.contains(nameOf(attribute))) {
                claims.put(nameOf(attribute), valueOf(attribute, values));
            }
        });
        identity.first(Attribute.GIVEN_NAME)
                .flatMap(given -> identity.first(Attribute.SURNAME).map(family -> given + " " + family))
                .filter(name -> wanted.contains(NAME))
                .ifPresent(name -> claims.put(NAME, name));
        return claims;
    }

    /** A claim has one type whoever signs in, so only nationalities are a list. */
    private static Object valueOf(Attribute attribute, List<String> values) {
        if (attribute.equals(Attribute.NATIONALITY)) {
            return values.stream().map(Country::isoCode).toList();
        }
        String value = values.get(0);
        return switch (attribute.form()) {
            // OpenID Connect has whole dates and years, and nothing between.
            case DATE -> value.length() == "YYYY-MM".length() ? value.substring(0, 4) : value;
            case GENDER -> value.toLowerCase(Locale.ROOT);
            case COUNTRY, COUNTRY_PAST_OR_PRESENT -> Country.isoCode(value);
            case ADDRESS -> addressOf(Address.ofValue(value));
            case AGE -> Integer.valueOf(value);
            default -> value;
        };
    }

    private static Map<String, String> addressOf(Address address) {
        Map<String, String> claim = new LinkedHashMap<>();
        claim.put("formatted", address.text());
        claim.put(
                "street_address",
                joined(address, Part.PO_BOX, Part.BUILDING, Part.STREET, Part.NUMBER, Part.APARTMENT));
        claim.put("locality", joined(address, Part.TOWN));
        claim.put("region", joined(address, Part.STATE));
        claim.put("postal_code", joined(address, Part.POSTCODE));
        claim.put("country", Country.isoCode(joined(address, Part.COUNTRY)));
        claim.values().removeIf(String::isEmpty);
        return claim;
    }

    private static String joined(Address address, Part... parts) {
        return Stream.of(parts)
                .filter(address.parts()::containsKey)
                .map(address.parts()::get)
                .collect(Collectors.joining(" "));
    }
}
