package org.ciconia.node.login;

import java.time.Clock;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import org.ciconia.node.identifier.Identifiers;
import org.ciconia.saml.exchange.IdentityChecks;
import org.ciconia.saml.exchange.ReplyTo;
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
import org.ciconia.saml.problem.Problem;
import org.ciconia.saml.problem.Refusal;
import org.ciconia.saml.profile.Asserted;
import org.springframework.stereotype.Component;

/** Reads the answer of the party that was asked into an identity that this node can vouch for. */
@Component
record Answers(ResponseChecks checks, Identifiers identifiers, Clock clock) {
    Identity identityIn(VerifiedResponse response, LoginRequest request, Party requester, ReplyTo replyTo) {
        Need asked = Translation.toward(response.party(), request.need());
        Country destination = request.service().country();
        Identity identity = response.party().kind() == PartyKind.PEER
                ? fromPeer(response, asked, destination)
                : fromNationalIdp(response, asked, destination);
        IdentityChecks.requireFreshLogin(
                identity, request.demands(), checks.freshness().limits().clockSkew());
        Identity told = Translation.back(requester, replyTo, request.need(), identity, LocalDate.now(clock));
        if (requester.policy().service().pairwise()) {
            told = replacingIdentifiers(
                    told, (attribute, shared) -> identifiers.pairwise(shared, requester.namespace()));
        }

        return told;
    }

    private Identity fromPeer(VerifiedResponse response, Need asked, Country destination) {
        Identity identity = checks.read(response, asked).identity();
        IdentityChecks.requireIdentifierBetween(response.party().country(), destination, identity);
        return identity;
    }

    /** Identifiers are ours to derive. One that the IdP offers for a citizen is not even read. */
    private Identity fromNationalIdp(VerifiedResponse response, Need asked, Country destination) {
        Asserted asserted = checks.read(response, asked.without(Attribute.IDENTIFIER));
        Identity identity = asserted.identity();
        if (asked.all().contains(Attribute.IDENTIFIER)) {
            requireSubjectIsNotTheRepresentative(asserted);
            identity = identity.with(Attribute.IDENTIFIER, List.of(asserted.requireSubject()));
        }
        String namespace = response.party().namespace();
        return replacingIdentifiers(
                identity,
                (attribute, national) -> attribute.isLegal()
                        ? identifiers.deriveLegal(namespace, national, destination)
                        : identifiers.derive(namespace, national, destination));
    }

    /** Otherwise a service would file one person's details under another's identifier. */
    private static void requireSubjectIsNotTheRepresentative(Asserted asserted) {
        if (asserted.identity()
                .first(Attribute.IDENTIFIER.ofRepresentative())
                .equals(Optional.of(asserted.requireSubject()))) {
            throw new Refusal(
                    Problem.SUBJECT_UNUSABLE, "a subject that names the person represented", "the representative");
        }
    }

    private static Identity replacingIdentifiers(Identity identity, BiFunction<Attribute, String, String> replacement) {
        Identity changed = identity;
        for (Attribute attribute : identity.attributes().keySet()) {
            if (attribute.isIdentifier()) {
                changed = changed.with(
                        attribute,
                        List.of(replacement.apply(
                                attribute, identity.first(attribute).orElseThrow())));
            }
        }
        return changed;
    }
}
