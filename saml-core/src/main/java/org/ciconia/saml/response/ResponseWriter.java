package org.ciconia.saml.response;

import java.time.Clock;
import java.time.Instant;
import java.util.Optional;
import org.ciconia.identity.crypto.Keys;
import org.ciconia.identity.message.Message.Outbound;
import org.ciconia.identity.model.Identity;
import org.ciconia.identity.model.Identity.Authentication;
import org.ciconia.identity.model.Identity.ProxyRestriction;
import org.ciconia.identity.model.Limits;
import org.ciconia.identity.model.LoginRequest.Requirements;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.saml.binding.HttpBindings;
import org.ciconia.saml.binding.SamlMessage;
import org.ciconia.saml.crypto.AssertionEncrypter;
import org.ciconia.saml.crypto.CipherSuite.EncryptionKey;
import org.ciconia.saml.crypto.XmlSignatures;
import org.ciconia.saml.metadata.Endpoints;
import org.ciconia.saml.party.SamlParty;
import org.ciconia.saml.profile.Assertion;
import org.ciconia.saml.profile.AssertionDraft;
import org.ciconia.saml.profile.AuthnRequest.ReplyTo;
import org.ciconia.saml.profile.Profile;
import org.ciconia.saml.profile.Status;
import org.ciconia.saml.xml.Xml;
import org.ciconia.saml.xml.Xml.Ns;

/** Answers a verified request. */
public record ResponseWriter(Endpoints ours, Keys keys, Clock clock, Limits limits) {
    /**
     * @param subject our lasting name for the citizen
     * @param address the browser's IP address, which STORK records
     */
    public Outbound success(
            SamlParty requester,
            ReplyTo replyTo,
            Requirements asked,
            String subject,
            Identity identity,
            String address) {
        Profile profile = requester.profile();
        Xml response = response(replyTo, profile.status(null));
        AssertionDraft draft = draft(requester, replyTo, asked, subject, address);
        profile.writeIdentity(draft, identity);
        Optional.ofNullable(identity.authentication())
                .ifPresent(authentication -> passOn(authentication, draft, response));
        if (requester.asSp().wantsSignedAssertions()) {
            XmlSignatures.sign(draft.assertion(), requester.signer(keys));
        }

        Optional<EncryptionKey> recipient = requester.encryptionKey();
        if (profile.encryptsAssertions() && recipient.isPresent()) {
            AssertionEncrypter.addEncrypted(response, draft.assertion(), recipient.get(), requester.suiteAsSp());
        } else {
            response.adopt(draft.assertion());
        }
        return send(response, requester, replyTo);
    }

    public Outbound failure(SamlParty requester, ReplyTo replyTo, Refusal failure) {
        return send(response(replyTo, requester.profile().status(failure)), requester, replyTo);
    }

    private Xml response(ReplyTo replyTo, Status status) {
        Xml response = SamlMessage.create(Ns.SAMLP, "Response", ours.idpEntityId(), clock.instant())
                .set("Destination", replyTo.consumerUrl())
                .set("InResponseTo", replyTo.requestId());
        status.writeTo(response);
        return response;
    }

    private AssertionDraft draft(
            SamlParty requester, ReplyTo replyTo, Requirements asked, String subject, String address) {
        Instant now = clock.instant();
        Instant end = now.plus(limits.messageLifetime());
        Xml assertion = SamlMessage.create(Ns.SAML, "Assertion", ours.idpEntityId(), now);

        Xml about = assertion.add(Ns.SAML, "Subject");
        Xml nameId = about.add(Ns.SAML, "NameID");
        Xml confirmationData = about.add(Ns.SAML, "SubjectConfirmation")
                .set("Method", Assertion.BEARER)
                .add(Ns.SAML, "SubjectConfirmationData")
                .set("InResponseTo", replyTo.requestId())
                .set("Recipient", replyTo.consumerUrl())
                .set("NotOnOrAfter", end);

        Xml conditions =
                assertion.add(Ns.SAML, "Conditions").set("NotBefore", now).set("NotOnOrAfter", end);
        conditions
                .add(Ns.SAML, "AudienceRestriction")
                .add(Ns.SAML, "Audience", requester.asSp().entityId());
        if (replyTo.oneTimeUse()) {
            conditions.add(Ns.SAML, "OneTimeUse");
        }

        Xml statement = assertion.add(Ns.SAML, "AuthnStatement").set("AuthnInstant", now);
        return new AssertionDraft(
                assertion, nameId, confirmationData, statement, subject, address, requester.asSp(), replyTo, asked);
    }

    /** A proxy signs nobody in itself, so it reports when and where that was done, and keeps the IdP's limits. */
    private static void passOn(Authentication authentication, AssertionDraft draft, Xml response) {
        Xml statement = draft.authnStatement().set("AuthnInstant", authentication.at());
        Optional.ofNullable(authentication.sessionEnd()).ifPresent(end -> statement.set("SessionNotOnOrAfter", end));
        Xml context = statement.require(Ns.SAML, "AuthnContext");
        authentication.authorities().forEach(authority -> context.add(Ns.SAML, "AuthenticatingAuthority", authority));
        Optional.ofNullable(authentication.consent()).ifPresent(consent -> response.set("Consent", consent));
        ProxyRestriction restriction = authentication.restriction();
        if (restriction != null) {
            Xml condition = draft.assertion().require(Ns.SAML, "Conditions").add(Ns.SAML, "ProxyRestriction");
            Optional.ofNullable(restriction.count()).ifPresent(count -> condition.set("Count", count.toString()));
            restriction.audiences().forEach(audience -> condition.add(Ns.SAML, "Audience", audience));
        }
    }

    private Outbound send(Xml response, SamlParty requester, ReplyTo replyTo) {
        return HttpBindings.post(response, replyTo.consumerUrl(), replyTo.relayState(), requester.signer(keys));
    }
}
