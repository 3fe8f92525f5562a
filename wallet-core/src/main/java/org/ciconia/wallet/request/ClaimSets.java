package org.ciconia.wallet.request;

import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ciconia.wallet.claims.ClaimPath;
import org.ciconia.wallet.claims.Need;

/**
 * DCQL cannot call a claim optional. It lists the sets of claims that would do, and a wallet sends the first that its PID and its
 * holder allow.
 */
final class ClaimSets {
    /** Up to this many optional attributes, every combination is listed. */
    private static final int FREELY_COMBINED = 6;

    /** The rulebook's alternatives give at most six ways to meet some needs. Only an operator's rules can give more. */
    private static final int MOST_WAYS = 16;

    private ClaimSets() {}

    /** The fullest set comes first, and one with only what is required comes last. */
    static List<Set<ClaimPath>> of(List<Need> required, List<Need> optional) {
        return (optional.size() <= FREELY_COMBINED ? everyChoice(optional) : someChoices(optional))
                .sorted(Comparator.comparing(kept -> -kept.size()))
                .flatMap(kept -> waysToMeet(Stream.concat(required.stream(), kept.stream())))
                .flatMap(MemberPaths::spelledOut)
                .distinct()
                .toList();
    }

    private static Stream<List<Need>> everyChoice(List<Need> optional) {
        int count = optional.size();
        return IntStream.range(0, 1 << count)
                .mapToObj(withheld -> keeping(optional, index -> (withheld >> (count - 1 - index) & 1) == 0));
    }

    /** All but one, the first few, or one alone. The first are those that a PID is most likely to hold. */
    private static Stream<List<Need>> someChoices(List<Need> optional) {
        return IntStream.iterate(optional.size(), at -> at >= 0, at -> at - 1)
                .boxed()
                .flatMap(at -> Stream.of(
                        optional.subList(0, at),
                        keeping(optional, index -> index != at),
                        keeping(optional, index -> index == at)));
    }

    private static List<Need> keeping(List<Need> needs, IntPredicate kept) {
        return IntStream.range(0, needs.size())
                .filter(kept)
                .mapToObj(needs::get)
                .toList();
    }

    /** Needs without a choice go first, so that no age claim is asked for beside a date of birth. */
    private static Stream<Set<ClaimPath>> waysToMeet(Stream<Need> needs) {
        List<Set<ClaimPath>> ways = List.of(Set.of());
        for (Need need : needs.sorted(
                        Comparator.comparing(one -> one.alternatives().size()))
                .toList()) {
            ways = ways.stream()
                    .flatMap(way -> extended(way, need))
                    .limit(MOST_WAYS)
                    .toList();
        }
        return ways.stream();
    }

    private static Stream<Set<ClaimPath>> extended(Set<ClaimPath> way, Need need) {
        if (need.alternatives().stream().anyMatch(way::containsAll)) {
            return Stream.of(way);
        }
        return need.alternatives().stream().map(claims -> {
            Set<ClaimPath> more = new LinkedHashSet<>(way);
            more.addAll(claims);
            return more;
        });
    }
}
