package org.ciconia.mock.wallet;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * A query lists several ways to tell an age, best first. Every PID of this wallet holds the same age claims, so the way is known before
 * the citizen is, and the others are no choice to show.
 */
final class AgeAlternatives {
    private static final String DATE_OF_BIRTH = "birthdate";
    private static final Set<String> TELLING_AGE = Set.of(PidClaims.AGE_OVER, PidClaims.AGE, DATE_OF_BIRTH);

    private AgeAlternatives() {}

    /** Leaves out the sets of claims that would never be sent. */
    static List<List<ClaimPath>> settled(List<List<ClaimPath>> sets) {
        List<List<ClaimPath>> kept = new ArrayList<>();
        for (List<ClaimPath> set : sets) {
            if (set.stream().noneMatch(PidClaims::isUnknownAgeLimit)
                    && kept.stream().noneMatch(better -> isFallback(set, better))) {
                kept.add(set);
            }
        }
        return kept.isEmpty() ? sets : kept;
    }

    /** A date of birth that comes first is asked for in its own right, and an age claim may still stand in for it. */
    private static boolean isFallback(List<ClaimPath> set, List<ClaimPath> better) {
        return better.stream().anyMatch(AgeAlternatives::tellsAge)
                && better.stream().noneMatch(claim -> claim.text().equals(DATE_OF_BIRTH))
                && !better.containsAll(set)
                && apartFromAge(set).equals(apartFromAge(better));
    }

    private static Set<ClaimPath> apartFromAge(List<ClaimPath> set) {
        return Set.copyOf(
                set.stream().filter(Predicate.not(AgeAlternatives::tellsAge)).toList());
    }

    private static boolean tellsAge(ClaimPath claim) {
        return TELLING_AGE.contains(claim.steps().get(0));
    }
}
