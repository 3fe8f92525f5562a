package org.ciconia.node.login;

import java.time.Clock;
import java.time.LocalDate;
import java.util.List;
import org.ciconia.node.identifier.Identifiers;
import org.ciconia.saml.exchange.IdentityChecks;
import org.ciconia.saml.exchange.ResponseChecks;
import org.ciconia.saml.exchange.Translation;
import org.ciconia.saml.exchange.VerifiedResponse;
import org.ciconia.saml.model.Attribute;
import org.ciconia.saml.model.Country;
import org.ciconia.saml.model.Identity;
import org.ciconia.saml.model.LoginRequest;
import org.ciconia.saml.model.Need;
import org.ciconia.saml.party.Party;
import org.ciconia.saml.party.PartyKind;
import org.ciconia.saml.profile.Asserted;
import org.springframework.stereotype.Component;

/** Reads the answer of the party that was asked into an identity that this node can vouch for. */
@Component
record Answers(ResponseChecks checks, Identifiers identifiers, Clock clock) {
    Identity identityIn(VerifiedResponse response, LoginRequest request, Party requester) {
        Need asked = Translation.toward(response.party(), request.need());
        Country destination = request.service().country();
        Identity identity = response.party().kind() == PartyKind.PEER
                ? fromPeer(response, asked, destination)
                : fromNationalIdp(response, asked, destination);
        return Translation.back(requester.profile(), request.need(), identity, LocalDate.now(clock));
    }

    private Identity fromPeer(VerifiedResponse response, Need asked, Country destination) {
        Identity identity = checks.read(response, asked).identity();
        IdentityChecks.requireIdentifierBetween(response.party().country(), destination, identity);
        return identity;
    }

    /** Identifiers are ours to derive. One that the IdP offers for a citizen is not even read. */
    private Identity fromNationalIdp(VerifiedResponse response, Need asked, Country destination) {
        Asserted asserted = checks.read(response, asked.without(Attribute.IDENTIFIER));
        String namespace = response.party().namespace();
        Identity identity = asserted.identity()
                .with(
                        Attribute.LEGAL_IDENTIFIER,
                        asserted
                                .identity()
                                .first(Attribute.LEGAL_IDENTIFIER)
                                .map(number -> identifiers.deriveLegal(namespace, number, destination))
                                .stream()
                                .toList());
        if (!asked.all().contains(Attribute.IDENTIFIER)) {
            return identity;
        }
        return identity.with(
                Attribute.IDENTIFIER, List.of(identifiers.derive(namespace, asserted.requireSubject(), destination)));
    }
}
