package org.ciconia.registry.party;

import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.security.auth.x500.X500Principal;
import org.ciconia.identity.party.Party;
import org.ciconia.identity.party.PartyKind;
import org.ciconia.identity.revocation.Pointers;
import org.springframework.stereotype.Component;

/** Finds what a change would do to citizens that no later change can undo. */
@Component
record IrreversibleChanges(PartyStore store, Outcomes outcomes) {
    /** A sentence for each consequence. Empty for an ordinary change. */
    List<String> of(Registration next) {
        if (next.removed()) {
            return List.of();
        }
        Optional<Registration> live = store.live(next.name());
        Party party = next.party();
        List<String> found = new ArrayList<>();
        live.or(() -> namesakesOf(next).reduce(Registration::moreRecent))
                .filter(before -> !identifierBasis(before).equals(identifierBasis(next))
                        && Stream.concat(Stream.of(before), namesakesOf(next))
                                .anyMatch(old -> outcomes.hasServed(old.name())))
                .ifPresent(before -> found.add(newIdentifiers(before, next)));
        if (live.filter(before ->
                        !before.dossier().getsDetailsInClear() && next.dossier().getsDetailsInClear())
                .isPresent()) {
            found.add(party.name()
                    + " would have no usable encryption key any more, so its citizens' details would travel in clear.");
        }
        if (live.filter(before -> escapesRevocation(before, next)).isPresent()) {
            found.add(
                    "The metadata of " + party.name()
                            + " is now signed under a certificate that names no revocation list, unlike the last. A stolen key with an older certificate would look just so.");
        }
        return found;
    }

    /** Finds the same party under any name. It is known by its namespace, because identifiers derive from that. */
    private Stream<Registration> namesakesOf(Registration next) {
        return store.everRegistered(next.definition().kind())
                .filter(old -> old.namespace().equals(next.namespace()));
    }

    private static String identifierBasis(Registration registration) {
        Party party = registration.party();
        if (party.kind() == PartyKind.SP) {
            return party.policy().release().pairwise() ? "pairwise identifiers" : "shared identifiers";
        }
        return registration.dossier().subjectSource();
    }

    private static String newIdentifiers(Registration before, Registration after) {
        return after.name() + " would go from " + identifierBasis(before) + " to " + identifierBasis(after)
                + ". Every citizen who has signed in " + (after.party().kind() == PartyKind.SP ? "to it" : "through it")
                + " would get another identifier, and lose their accounts.";
    }

    private static boolean escapesRevocation(Registration before, Registration next) {
        if (next.definition().kind() != PartyKind.PEER) {
            return false;
        }
        List<X500Principal> revoking = signersOf(before)
                .filter(signer -> Pointers.of(signer).any())
                .map(X509Certificate::getIssuerX500Principal)
                .toList();
        return signersOf(next)
                .anyMatch(signer -> !Pointers.of(signer).any()
                        && revoking.contains(signer.getIssuerX500Principal())
                        && signersOf(before).noneMatch(signer::equals));
    }

    private static Stream<X509Certificate> signersOf(Registration party) {
        return party.description().signers().stream();
    }
}
