package org.ciconia.wallet.claims;

import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.ciconia.identity.model.Ages;
import org.ciconia.identity.model.Attribute;

/** Answers questions about age from the least that a PID can tell. The date of birth is the last resort, and goes no further. */
record AgeClaims(Map<String, Object> claims, Optional<String> dateOfBirth, LocalDate today) {
    static final String YEARS = "age_in_years";
    static final String OVER = "age_equal_or_over";

    private static final int OLDEST = 150;

    static boolean isAge(Attribute attribute) {
        return attribute.equals(Attribute.AGE) || attribute.equals(Attribute.AGE_OVER);
    }

    static Need needFor(Attribute attribute, List<Integer> limits, Need dateOfBirth) {
        Need years = dateOfBirth.after(List.of(YEARS));
        return attribute.equals(Attribute.AGE)
                ? years
                : years.after(limits.stream().map(limit -> OVER + "." + limit).toList());
    }

    /** Empty unless every question can be answered. */
    List<String> valuesOf(Attribute attribute, List<Integer> limits) {
        if (attribute.equals(Attribute.AGE)) {
            return years().map(String::valueOf).stream().toList();
        }
        List<String> answers = limits.stream()
                .flatMap(limit -> hasReached(limit).map(reached -> Ages.answer(limit, reached)).stream())
                .toList();
        return answers.size() == limits.size() ? answers : List.of();
    }

    /** An age claim is as old as the PID, and the citizen may have had a birthday since. So the higher answer holds. */
    private Optional<Boolean> hasReached(int limit) {
        Optional<Boolean> stated = ClaimPath.of(OVER + "." + limit)
                .in(claims)
                .filter(Boolean.class::isInstance)
                .map(Boolean.class::cast);
        return Stream.concat(stated.stream(), years().map(age -> age >= limit).stream())
                .reduce(Boolean::logicalOr);
    }

    private Optional<Integer> years() {
        Optional<Integer> stated =
                claims.get(YEARS) instanceof Number age && age.doubleValue() >= 0 && age.doubleValue() <= OLDEST
                        ? Optional.of(age.intValue())
                        : Optional.empty();
        return Stream.concat(stated.stream(), dateOfBirth.map(date -> Ages.on(today, date)).stream())
                .max(Comparator.naturalOrder());
    }
}
