package org.ciconia.mock.wallet;

import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ciconia.identity.model.Ages;
import org.ciconia.identity.model.Attribute;
import org.ciconia.identity.model.Country;
import org.ciconia.identity.model.Identity;
import org.ciconia.mock.citizen.Citizen;
import org.ciconia.mock.oidc.CitizenClaims;

/** A citizen's attributes under the names of the PID rulebook. */
final class PidClaims {
    static final String IDENTIFIER = "personal_administrative_number";
    static final String AGE = "age_in_years";
    static final String AGE_OVER = "age_equal_or_over";

    private static final Set<String> AS_IN_OPENID_CONNECT = Set.of(
            "given_name",
            "family_name",
            "birthdate",
            "email",
            "phone_number",
            "address",
            "nationalities",
            "birth_family_name");
    private static final List<Integer> AGE_LIMITS = List.of(12, 14, 16, 18, 21, 65);
    private static final Map<String, Integer> SEXES = Map.of("Male", 1, "Female", 2);
    private static final int SEX_NOT_KNOWN = 0;
    private static final String NATIONALITY_NOT_KNOWN = "QU";

    private PidClaims() {}

    /** A PID is about the natural person who holds it. */
    static boolean canHold(Citizen citizen) {
        return citizen.actsFor() == null
                && Stream.of(Attribute.GIVEN_NAME, Attribute.SURNAME, Attribute.DATE_OF_BIRTH)
                        .allMatch(
                                attribute -> citizen.identity().first(attribute).isPresent());
    }

    static boolean isUnknownAgeLimit(ClaimPath claim) {
        List<String> steps = claim.steps();
        return steps.size() > 1
                && steps.get(0).equals(AGE_OVER)
                && AGE_LIMITS.stream().map(String::valueOf).noneMatch(steps.get(1)::equals);
    }

    static Map<String, Object> of(Citizen citizen, LocalDate today) {
        Identity identity = citizen.identity();
        Map<String, Object> claims = new LinkedHashMap<>(CitizenClaims.of(citizen, AS_IN_OPENID_CONNECT));
        claims.put(IDENTIFIER, citizen.username());
        claims.putIfAbsent("nationalities", List.of(NATIONALITY_NOT_KNOWN));
        identity.first(Attribute.GENDER).ifPresent(sex -> claims.put("sex", SEXES.getOrDefault(sex, SEX_NOT_KNOWN)));
        claims.put("place_of_birth", placeOfBirth(citizen));
        int age = Ages.on(today, identity.first(Attribute.DATE_OF_BIRTH).orElseThrow());
        claims.put(AGE, age);
        claims.put(AGE_OVER, AGE_LIMITS.stream().collect(Collectors.toMap(String::valueOf, limit -> age >= limit)));
        return claims;
    }

    /** Every PID has one, so a citizen without one was born in their own country. */
    private static Map<String, String> placeOfBirth(Citizen citizen) {
        Identity identity = citizen.identity();
        Map<String, String> place = new LinkedHashMap<>();
        identity.first(Attribute.TOWN_OF_BIRTH)
                .or(() -> identity.first(Attribute.PLACE_OF_BIRTH))
                .ifPresent(town -> place.put("locality", town));
        place.put(
                "country",
                Country.isoCode(identity.first(Attribute.COUNTRY_OF_BIRTH)
                        .orElse(citizen.country().code())));
        return place;
    }
}
