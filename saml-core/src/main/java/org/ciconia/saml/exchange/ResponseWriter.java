package org.ciconia.saml.exchange;

import java.time.Clock;
import java.time.Instant;
import java.util.Optional;
import org.ciconia.saml.Limits;
import org.ciconia.saml.binding.Binding;
import org.ciconia.saml.binding.Outbound;
import org.ciconia.saml.crypto.AssertionSealer;
import org.ciconia.saml.crypto.EncryptionKey;
import org.ciconia.saml.crypto.Keys;
import org.ciconia.saml.crypto.XmlSignatures;
import org.ciconia.saml.metadata.Endpoints;
import org.ciconia.saml.model.Authentication;
import org.ciconia.saml.model.Identity;
import org.ciconia.saml.model.Need;
import org.ciconia.saml.model.ProxyRestriction;
import org.ciconia.saml.party.Party;
import org.ciconia.saml.problem.Failure;
import org.ciconia.saml.profile.AssertionDraft;
import org.ciconia.saml.profile.Profile;
import org.ciconia.saml.profile.Status;
import org.ciconia.saml.profile.StorkProfile;
import org.ciconia.saml.xml.Ns;
import org.ciconia.saml.xml.Xml;

/** Answers a verified request. */
public record ResponseWriter(Endpoints ours, Keys keys, Clock clock, Limits limits) {
    /**
     * @param subject our lasting name for the citizen
     * @param address the browser's IP address, which STORK records
     */
    public Outbound success(
            Party requester, ReplyTo replyTo, Need asked, String subject, Identity identity, String address) {
        Profile profile = requester.profile();
        Xml response = response(
                replyTo,
                new Status(Status.SUCCESS, null, profile.successMessage().orElse("")));
        AssertionDraft draft = draft(requester, replyTo, asked, subject, address);
        profile.writeIdentity(draft, identity);
        Optional.ofNullable(identity.authentication())
                .ifPresent(authentication -> passOn(authentication, draft, response));
        if (requester.asSp().wantsSignedAssertions()) {
            XmlSignatures.sign(draft.assertion(), requester.signer(keys));
        }

        Optional<EncryptionKey> recipient = requester.encryptionKey();
        if (profile.encryptsAssertions() && recipient.isPresent()) {
            AssertionSealer.addEncrypted(response, draft.assertion(), recipient.get(), requester.suiteAsSp());
        } else {
            response.adopt(draft.assertion());
        }
        return send(response, requester, replyTo);
    }

    public Outbound failure(Party requester, ReplyTo replyTo, Failure failure) {
        return send(response(replyTo, requester.profile().status(failure)), requester, replyTo);
    }

    private Xml response(ReplyTo replyTo, Status status) {
        Xml response = Messages.create(Ns.SAMLP, "Response", ours.idpEntityId(), clock.instant())
                .set("Destination", replyTo.consumerUrl())
                .set("InResponseTo", replyTo.requestId());
        status.writeTo(response);
        return response;
    }

    private AssertionDraft draft(Party requester, ReplyTo replyTo, Need asked, String subject, String address) {
        Instant now = clock.instant();
        Instant end = now.plus(limits.messageLifetime());
        Xml assertion = Messages.create(Ns.SAML, "Assertion", ours.idpEntityId(), now);

        Xml about = assertion.add(Ns.SAML, "Subject");
        Xml nameId = about.add(Ns.SAML, "NameID");
        Xml confirmationData = about.add(Ns.SAML, "SubjectConfirmation")
                .set("Method", AssertionChecks.BEARER)
                .add(Ns.SAML, "SubjectConfirmationData")
                .set("InResponseTo", replyTo.requestId())
                .set("Recipient", replyTo.consumerUrl())
                .set("NotOnOrAfter", end);

        Xml conditions =
                assertion.add(Ns.SAML, "Conditions").set("NotBefore", now).set("NotOnOrAfter", end);
        conditions
                .add(Ns.SAML, "AudienceRestriction")
                .add(Ns.SAML, "Audience", requester.asSp().entityId());
        // STORK demands it. Shibboleth's default policy refuses it.
        if (requester.profile() instanceof StorkProfile || replyTo.shape().oneTimeUse()) {
            conditions.add(Ns.SAML, "OneTimeUse");
        }

        Xml statement = assertion.add(Ns.SAML, "AuthnStatement").set("AuthnInstant", now);
        return new AssertionDraft(
                assertion, nameId, confirmationData, statement, subject, address, requester, replyTo, asked);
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

    private Outbound send(Xml response, Party requester, ReplyTo replyTo) {
        return Binding.POST.send(response, replyTo.consumerUrl(), replyTo.relayState(), requester.signer(keys));
    }
}
