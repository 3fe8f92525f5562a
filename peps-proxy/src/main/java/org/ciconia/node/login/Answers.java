package org.ciconia.node.login;

import org.ciconia.node.identifier.Identifiers;
import org.ciconia.saml.exchange.IdentityChecks;
import org.ciconia.saml.exchange.ResponseChecks;
import org.ciconia.saml.exchange.VerifiedResponse;
import org.ciconia.saml.model.Attribute;
import org.ciconia.saml.model.Identity;
import org.ciconia.saml.model.LoginRequest;
import org.ciconia.saml.party.Party;
import org.ciconia.saml.party.PartyKind;
import org.ciconia.saml.problem.Problem;
import org.ciconia.saml.problem.Refusal;
import org.ciconia.saml.profile.Asserted;
import org.springframework.stereotype.Component;

/** Reads the answer of the party that was asked into an identity that this node can vouch for. */
@Component
record Answers(ResponseChecks checks, Identifiers identifiers) {
    Identity identityIn(VerifiedResponse response, LoginRequest request, Party requester) {
        Identity identity = response.party().kind() == PartyKind.PEER
                ? fromPeer(response, request)
                : fromNationalIdp(response, request);
        return IdentityChecks.carriedBy(requester.profile(), identity, request.need());
    }

    private Identity fromPeer(VerifiedResponse response, LoginRequest request) {
        Identity identity = checks.read(response, request.need()).identity();
        IdentityChecks.requireIdentifierBetween(
                response.party().country(), request.service().country(), identity);
        return identity;
    }

    /** The identifier is ours to derive. One that the IdP offers is not even read. */
    private Identity fromNationalIdp(VerifiedResponse response, LoginRequest request) {
        Asserted asserted = checks.read(response, request.need().without(Attribute.IDENTIFIER));
        String subject = asserted.subject()
                .orElseThrow(
                        () -> new Refusal(Problem.SUBJECT_UNUSABLE, "a lasting NameID", "none, or a transient one"));
        String identifier = identifiers.derive(
                response.party().namespace(), subject, request.service().country());
        return asserted.identity()
                .with(Attribute.IDENTIFIER, identifier)
                .only(request.need().all());
    }
}
