package org.ciconia.saml.exchange;

import java.util.List;
import org.ciconia.saml.binding.Inbound;
import org.ciconia.saml.crypto.AssertionOpener;
import org.ciconia.saml.crypto.Keys;
import org.ciconia.saml.crypto.XmlSignatures;
import org.ciconia.saml.metadata.Endpoints;
import org.ciconia.saml.model.Identity;
import org.ciconia.saml.model.Need;
import org.ciconia.saml.party.Parties;
import org.ciconia.saml.party.Party;
import org.ciconia.saml.problem.Problem;
import org.ciconia.saml.problem.Refusal;
import org.ciconia.saml.profile.Asserted;
import org.ciconia.saml.profile.Status;
import org.ciconia.saml.xml.Ns;
import org.ciconia.saml.xml.SamlSchema;
import org.ciconia.saml.xml.Xml;
import org.ciconia.saml.xml.XmlGate;

/** Everything a response must pass, in three stages: {@link #verify}, {@link #claim}, {@link #read}. */
public record ResponseChecks(Endpoints ours, Keys keys, XmlGate gate, Freshness freshness) {
    /** Is it genuine, recent and for us? */
    public VerifiedResponse verify(Inbound inbound, Parties parties) {
        Xml response = inbound.message();
        Messages.requireKind(response, Ns.SAMLP, "Response");
        SamlSchema.require(response);
        Party party = parties.responder(issuerOf(response));
        freshness.times().requireCurrentMetadata(party.name(), party.asIdp().validUntil());
        Xml signedAssertion = null;
        if (XmlSignatures.isSigned(response) || party.policy().signs().response()) {
            inbound.verify(party.trustAsIdp());
        } else if (Status.read(response).succeeded()) {
            // Nothing outside this assertion is believed. An unsigned failure can only end its own browser's login.
            signedAssertion = onlyAssertion(response, party, false);
            XmlSignatures.verify(signedAssertion, party.trustAsIdp());
        }
        VerifiedResponse verified = new VerifiedResponse(party, response, signedAssertion);
        return verified.checking(() -> {
            Messages.requireDestination(response, ours.consumer(), inbound.isSigned());
            freshness.times().requireRecent(response);
            return verified;
        });
    }

    /** Uses the response up for the login that it quotes. Of any number of copies, one passes. */
    public void claim(VerifiedResponse response, String partyAsked) {
        Refusal.unlessEqual(
                Problem.RESPONDER_WRONG, partyAsked, response.party().name());
        freshness.requireFirstUse(response.party().asIdp().entityId(), response.xml());
    }

    /** Why a response has no login waiting: it was used already, or nobody asked. */
    public Refusal unclaimable(VerifiedResponse response) {
        freshness.requireUnseen(response.party().asIdp().entityId(), response.xml());
        return new Refusal(Problem.LOGIN_UNKNOWN, "an answer to a login in progress", response.inResponseTo());
    }

    /** What a successful response says, if its assertion holds and gives what was needed. */
    public Asserted read(VerifiedResponse response, Need asked) {
        Party party = response.party();
        Xml assertion = response.signedAssertion().orElseGet(() -> assertionInSigned(response.xml(), party));
        AssertionChecks checks = new AssertionChecks(ours, freshness);
        checks.verify(assertion, party, response.inResponseTo());
        Asserted asserted = party.profile().readIdentity(assertion, asked);
        checks.requireLiveSession(asserted.identity(), party);
        AssertionChecks.refuseEncryptedParts(assertion, party, asserted, asked);
        Identity believed = asserted.identity()
                .atMost(party.policy().highestLevel(), party.policy().nonNotified());
        Identity identity = IdentityChecks.requireLevel(believed, asked);
        IdentityChecks.requireAttributes(identity, asked);
        return new Asserted(
                asserted.subject(),
                identity.changing(authentication -> authentication.withConsent(response.consent())));
    }

    private Xml assertionInSigned(Xml response, Party party) {
        Xml assertion = onlyAssertion(response, party, true);
        if (XmlSignatures.isSigned(assertion) || party.policy().signs().assertion()) {
            XmlSignatures.verify(assertion, party.trustAsIdp());
        }
        return assertion;
    }

    /** An unsigned response need not name its issuer. */
    static String issuerOf(Xml response) {
        return Messages.issuer(
                response.child(Ns.SAML, "Issuer").isPresent()
                        ? response
                        : response.children(Ns.SAML, "Assertion").stream()
                                .findFirst()
                                .orElse(response));
    }

    Xml onlyAssertion(Xml response, Party party, boolean verified) {
        List<Xml> found = response.children().stream()
                .filter(child -> child.is(Ns.SAML, "Assertion") || child.is(Ns.SAML, "EncryptedAssertion"))
                .toList();
        if (found.size() != 1) {
            throw new Refusal(Problem.ASSERTION_COUNT, "one assertion", found.size());
        }
        Xml only = found.get(0);
        if (only.is(Ns.SAML, "EncryptedAssertion")) {
            AssertionOpener opener = new AssertionOpener(keys.current().decrypting(), gate);
            return opener.open(only, party.suiteAsIdp(), verified);
        }
        if (party.profile().encryptsAssertions() && !party.policy().allowUnencrypted()) {
            throw new Refusal(Problem.ASSERTION_NOT_ENCRYPTED, "an EncryptedAssertion", "one in clear");
        }
        return only;
    }
}
