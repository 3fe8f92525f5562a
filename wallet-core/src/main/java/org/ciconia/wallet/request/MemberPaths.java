package org.ciconia.wallet.request;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.ciconia.wallet.claims.ClaimPath;

/**
 * OpenID4VP says that a path selects a claim with all that is in it, but a wallet may disclose only the members that are named. A
 * PID that lacks one named member fails the whole set, so only the usual ones are named, and a set without them follows.
 */
final class MemberPaths {
    private static final ClaimPath NATIONALITIES = ClaimPath.of("nationalities");
    private static final ClaimPath ADDRESS = ClaimPath.of("address");
    private static final ClaimPath PLACE_OF_BIRTH = ClaimPath.of("place_of_birth");
    private static final List<String> USUAL_ADDRESS = List.of("street_address", "postal_code", "locality", "country");

    private MemberPaths() {}

    /** At most three sets in place of this one, the best first. */
    static Stream<Set<ClaimPath>> spelledOut(Set<ClaimPath> set) {
        Set<ClaimPath> plain = with(set, NATIONALITIES, Stream.of(NATIONALITIES.everyElement()));
        Set<ClaimPath> addressed = with(plain, ADDRESS, USUAL_ADDRESS.stream().map(ADDRESS::member));
        return Stream.of(
                        with(addressed, PLACE_OF_BIRTH, Stream.of(PLACE_OF_BIRTH.member("locality"))),
                        with(addressed, PLACE_OF_BIRTH, Stream.of(PLACE_OF_BIRTH.member("country"))),
                        plain)
                .distinct();
    }

    private static Set<ClaimPath> with(Set<ClaimPath> set, ClaimPath whole, Stream<ClaimPath> members) {
        Set<ClaimPath> more = new LinkedHashSet<>(set);
        if (set.contains(whole)) {
            members.forEach(more::add);
        }
        return more;
    }
}
