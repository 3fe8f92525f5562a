package org.ciconia.wallet.claims;

import java.util.List;
import java.util.stream.Stream;

/**
 * The claims from which one attribute can be made.
 *
 * @param alternatives any one of these groups will do. The preferred one comes first.
 */
public record Need(List<List<ClaimPath>> alternatives) {

    public static Need of(String claim) {
        return anyOf(Stream.of(claim));
    }

    static Need anyOf(Stream<String> claims) {
        return new Need(claims.map(claim -> List.of(ClaimPath.of(claim))).toList());
    }

    /** The same, with a group that is preferred to the others. */
    Need after(List<String> claims) {
        return new Need(
                Stream.concat(Stream.of(claims.stream().map(ClaimPath::of).toList()), alternatives.stream())
                        .toList());
    }
}
