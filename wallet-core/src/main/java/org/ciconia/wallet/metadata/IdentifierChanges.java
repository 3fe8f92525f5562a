package org.ciconia.wallet.metadata;

import java.util.List;
import java.util.Optional;
import org.ciconia.wallet.party.PidIssuer;

/** Finds the issuers whose citizens would not keep their identifiers under a new list of issuers. */
public final class IdentifierChanges {
    private IdentifierChanges() {}

    /** A phrase for each, such as "drop the issuer pid". A new issuer, a new anchor or a first claim costs nobody anything. */
    public static List<String> between(List<PidIssuer> before, List<PidIssuer> after) {
        return before.stream()
                .filter(old -> old.identifyingClaim() != null)
                .flatMap(old -> of(old, after).stream())
                .toList();
    }

    private static Optional<String> of(PidIssuer old, List<PidIssuer> after) {
        Optional<PidIssuer> same =
                after.stream().filter(next -> next.id().equals(old.id())).findFirst();
        if (same.isEmpty()) {
            return Optional.of("drop or rename the issuer " + old.id());
        }
        String claim = same.get().identifyingClaim();
        if (claim == null || !claim.equals(old.identifyingClaim())) {
            return Optional.of("go from the claim " + old.identifyingClaim() + " to " + (claim == null ? "none" : claim)
                    + " for the issuer " + old.id());
        }
        // Two issuers that swap their ids keep both in the list.
        return after.stream()
                .filter(next -> !next.id().equals(old.id()) && SchemeCheck.mayShareSigners(old, next))
                .findFirst()
                .map(next -> "count PIDs of the issuer " + old.id() + " as those of " + next.id());
    }
}
