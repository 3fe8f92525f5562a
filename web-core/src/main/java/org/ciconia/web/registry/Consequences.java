package org.ciconia.web.registry;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ciconia.saml.party.Party;
import org.ciconia.saml.party.PartyKind;
import org.ciconia.saml.profile.PlainProfile;
import org.springframework.stereotype.Component;

/** Finds what a change would do to citizens that no later change can undo. */
@Component
record Consequences(PartyStore store, Outcomes outcomes) {
    /** A sentence for each consequence. Empty for an ordinary change. */
    List<String> of(Registration next) {
        if (next.removed()) {
            return List.of();
        }
        Optional<Registration> live = store.latest(next.name()).filter(found -> !found.removed());
        Party party = next.party();
        return Stream.concat(
                        live.or(() -> removedBefore(next)).stream()
                                .filter(before ->
                                        !identifierBasis(before.party()).equals(identifierBasis(party))
                                                && outcomes.hasServed(before.name()))
                                .map(before -> newIdentifiers(before.party(), party)),
                        live.stream()
                                .filter(before -> isEncryptedFor(before.party()) && !isEncryptedFor(party))
                                .map(
                                        before -> party.name()
                                                + " would have no usable encryption key any more, so its citizens' details would travel in clear."))
                .toList();
    }

    /** The same party under any name, since its namespace is what identifiers derive from. */
    private Optional<Registration> removedBefore(Registration next) {
        return store.removed().stream()
                .filter(old -> old.namespace().equals(next.namespace())
                        && old.definition().kind() == next.definition().kind())
                .filter(old -> outcomes.hasServed(old.name()))
                .reduce((first, later) -> later);
    }

    private static String identifierBasis(Party party) {
        if (party.kind() == PartyKind.SP) {
            return party.policy().service().pairwise() ? "pairwise identifiers" : "shared identifiers";
        }
        if (party.kind() != PartyKind.IDP || !(party.profile() instanceof PlainProfile idp)) {
            return "";
        }
        // An IdP sends another value for another format.
        return idp.mapping()
                        .subjectAttribute()
                        .map(name -> "the attribute " + name)
                        .orElse("the NameID in the format "
                                + idp.shape().nameIdFormat().name().toLowerCase(Locale.ROOT))
                + idp.mapping().rules().stream()
                        .filter(rule -> rule.attribute().isIdentifier())
                        .map(rule -> " and " + rule.name())
                        .sorted()
                        .collect(Collectors.joining());
    }

    private static String newIdentifiers(Party before, Party after) {
        return after.name() + " would go from " + identifierBasis(before) + " to " + identifierBasis(after)
                + ". Every citizen who has signed in " + (after.kind() == PartyKind.SP ? "to it" : "through it")
                + " would get another identifier, and lose their accounts.";
    }

    private static boolean isEncryptedFor(Party party) {
        return party.sp() != null
                && party.profile().encryptsAssertions()
                && party.encryptionKey().isPresent();
    }
}
