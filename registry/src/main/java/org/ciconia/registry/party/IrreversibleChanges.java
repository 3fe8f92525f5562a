package org.ciconia.registry.party;

import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.security.auth.x500.X500Principal;
import org.ciconia.identity.party.Party;
import org.ciconia.identity.party.PartyKind;
import org.ciconia.identity.party.Protocol;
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
                .flatMap(before -> newIdentifiers(before, next)
                        .filter(change -> Stream.concat(Stream.of(before), namesakesOf(next))
                                .anyMatch(old -> outcomes.hasServed(old.name()))))
                .ifPresent(found::add);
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
        live.flatMap(before -> newRedirectUri(before, next)).ifPresent(found::add);
        live.flatMap(before -> widerRights(before, next)).ifPresent(found::add);
        live.flatMap(before -> republishedScheme(before, next)).ifPresent(found::add);
        if (live.isEmpty()) {
            inheritedSubjects(next).ifPresent(found::add);
        }
        return found;
    }

    private static Optional<String> newRedirectUri(Registration before, Registration next) {
        return before.dossier()
                .redirectUri()
                .flatMap(old -> next.dossier()
                        .redirectUri()
                        .filter(uri -> !uri.equals(old))
                        .map(uri -> "The redirect URI of " + next.name() + " would go from " + old + " to " + uri
                                + ". No login succeeds until the provider has registered that."));
    }

    /** Both documents are read with the new settings, so that only what the party grants itself counts. */
    private static Optional<String> widerRights(Registration before, Registration next) {
        if (!isClient(before) || !isClient(next) || next.urls().isEmpty()) {
            return Optional.empty();
        }
        List<String> gains = next.dossier().gainsOver(before.description().with(next.definition(), next.namespace()));
        return gains.isEmpty()
                ? Optional.empty()
                : Optional.of("The metadata that " + next.name() + " publishes would let it "
                        + String.join(", and ", gains) + ".");
    }

    /** All that a scheme's document says decides whom we trust or where citizens go, so its publisher alone changes none of it. */
    private static Optional<String> republishedScheme(Registration before, Registration next) {
        if (next.definition().protocol() != Protocol.WALLET
                || next.urls().isEmpty()
                || !next.urls().equals(before.urls())
                || next.hasMetadataOf(before)) {
            return Optional.empty();
        }
        return Optional.of("The document at the URL of " + next.name()
                + " has changed whom the node would trust, or how: "
                + Difference.inMetadata(before, next).stream()
                        .map(Difference::text)
                        .collect(Collectors.joining("; "))
                + ". Accept it with 'ciconia idp refresh " + next.name() + " --yes' once the scheme has confirmed it.");
    }

    /** A client ID is any word, so unlike an entityID it may well be chosen again for another service. */
    private Optional<String> inheritedSubjects(Registration next) {
        if (!isClient(next)) {
            return Optional.empty();
        }
        return namesakesOf(next)
                .filter(old -> !old.name().equals(next.name()) && outcomes.hasServed(old.name()))
                .findFirst()
                .map(
                        old -> next.name() + " has the client ID that " + old.name()
                                + " had, so it would get the same identifier for each citizen. If it is another service, give it another client ID.");
    }

    private static boolean isClient(Registration party) {
        return party.definition().kind() == PartyKind.SP && party.definition().protocol() == Protocol.OIDC;
    }

    /** Finds the same party under any name. It is known by its namespace, because identifiers derive from that. */
    private Stream<Registration> namesakesOf(Registration next) {
        return store.everRegistered(next.definition().kind())
                .filter(old -> old.namespace().equals(next.namespace()));
    }

    private static String identifierBasis(Registration registration, Registration other) {
        Party party = registration.party();
        if (party.kind() == PartyKind.SP) {
            return party.policy().release().pairwise() ? "pairwise identifiers" : "shared identifiers";
        }
        return registration.dossier().subjectSourceBeside(other.dossier());
    }

    private static Optional<String> newIdentifiers(Registration before, Registration after) {
        if (identifierBasis(before, after).equals(identifierBasis(after, before))) {
            return Optional.of(after.dossier().subjectsLostSince(before.dossier()))
                    .filter(changes -> !changes.isEmpty())
                    .map(
                            changes -> after.name() + " would " + String.join(", and ", changes)
                                    + ". Every citizen who has signed in with such a PID would lose their identifier, and their accounts.");
        }
        return Optional.of(after.name() + " would go from " + identifierBasis(before, after) + " to "
                + identifierBasis(after, before)
                + ". Every citizen who has signed in " + (after.party().kind() == PartyKind.SP ? "to it" : "through it")
                + " would get another identifier, and lose their accounts.");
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
