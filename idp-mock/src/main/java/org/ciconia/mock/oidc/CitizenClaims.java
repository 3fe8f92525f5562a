package org.ciconia.mock.oidc;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ciconia.identity.model.Address;
import org.ciconia.identity.model.Address.Part;
import org.ciconia.identity.model.Attribute;
import org.ciconia.identity.model.Attribute.Form;
import org.ciconia.identity.model.Country;
import org.ciconia.mock.citizen.Citizen;

/** A citizen's attributes as claims: under the standard name if there is one, and else under that of their column. */
public final class CitizenClaims {
    private static final Map<Attribute, String> STANDARD = Map.of(
            Attribute.GIVEN_NAME,
            "given_name",
            Attribute.SURNAME,
            "family_name",
            Attribute.DATE_OF_BIRTH,
            "birthdate",
            Attribute.GENDER,
            "gender",
            Attribute.EMAIL,
            "email",
            Attribute.PHONE,
            "phone_number",
            Attribute.ADDRESS,
            "address",
            Attribute.NATIONALITY,
            "nationalities",
            Attribute.INHERITED_FAMILY_NAME,
            "birth_family_name");

    private CitizenClaims() {}

    public static Map<String, Object> of(Citizen citizen, Set<String> asked) {
        Map<String, Object> claims = new LinkedHashMap<>();
        citizen.identity()
                .attributes()
                .forEach((attribute, values) ->
                        claims.put(STANDARD.getOrDefault(attribute, attribute.key()), valueOf(attribute, values)));
        citizen.national().forEach((name, values) -> claims.put(name, values.size() == 1 ? values.get(0) : values));
        claims.keySet().retainAll(asked);
        return claims;
    }

    /** These are sent unasked, because the other claims then describe someone who did not sign in. */
    static Map<String, Object> ofRepresentative(Citizen signer) {
        Map<String, Object> claims = new LinkedHashMap<>();
        if (signer.actsFor() != null) {
            claims.put(Attribute.IDENTIFIER.ofRepresentative().key(), signer.username());
            Stream.of(Attribute.GIVEN_NAME, Attribute.SURNAME, Attribute.DATE_OF_BIRTH)
                    .forEach(attribute -> signer.identity()
                            .first(attribute)
                            .ifPresent(value ->
                                    claims.put(attribute.ofRepresentative().key(), value)));
        }
        return claims;
    }

    private static Object valueOf(Attribute attribute, List<String> values) {
        if (attribute.equals(Attribute.NATIONALITY)) {
            return values.stream().map(Country::isoCode).toList();
        }
        String value = values.stream().filter(Form::isLatin).findFirst().orElse(values.get(0));
        return switch (attribute.form()) {
            case GENDER -> value.toLowerCase(Locale.ROOT);
            case ADDRESS -> addressOf(Address.ofValue(value).parts());
            default -> value;
        };
    }

    private static Map<String, String> addressOf(Map<Part, String> parts) {
        Map<String, String> address = new LinkedHashMap<>();
        address.put(
                "street_address",
                Stream.of(Part.STREET, Part.NUMBER, Part.APARTMENT)
                        .filter(parts::containsKey)
                        .map(parts::get)
                        .collect(Collectors.joining(" ")));
        address.put("postal_code", parts.getOrDefault(Part.POSTCODE, ""));
        address.put("locality", parts.getOrDefault(Part.TOWN, ""));
        address.put("region", parts.getOrDefault(Part.STATE, ""));
        address.put("country", Country.isoCode(parts.getOrDefault(Part.COUNTRY, "")));
        address.values().removeIf(String::isEmpty);
        return address;
    }
}
