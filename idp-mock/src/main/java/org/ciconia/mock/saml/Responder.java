package org.ciconia.mock.saml;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.identity.crypto.Keys;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.saml.crypto.CipherSuite.EncryptionKey;
import org.ciconia.saml.party.SamlParty;
import org.opensaml.saml.saml2.core.Assertion;
import org.opensaml.saml.saml2.core.AttributeStatement;
import org.opensaml.saml.saml2.core.Audience;
import org.opensaml.saml.saml2.core.AudienceRestriction;
import org.opensaml.saml.saml2.core.AuthnContext;
import org.opensaml.saml.saml2.core.AuthnContextClassRef;
import org.opensaml.saml.saml2.core.AuthnStatement;
import org.opensaml.saml.saml2.core.Conditions;
import org.opensaml.saml.saml2.core.NameID;
import org.opensaml.saml.saml2.core.Response;
import org.opensaml.saml.saml2.core.Status;
import org.opensaml.saml.saml2.core.Subject;
import org.opensaml.saml.saml2.core.SubjectConfirmation;
import org.opensaml.saml.saml2.core.SubjectConfirmationData;

/** Writes one IdP's signed responses. */
public record Responder(String entityId, Keys keys, Clock clock, Duration lifetime) {
    /** @throws Refusal if the recipient's metadata lists only encryption that the mock lacks */
    public byte[] success(Recipient recipient, ReplyTo replyTo, Statement statement) {
        SamlParty party = recipient.party();
        Response response = response(replyTo, Statuses.success());
        Assertion assertion = assertion(recipient.audience(), replyTo, statement, response.getIssueInstant());
        if (party.asSp().wantsSignedAssertions()) {
            OpenSaml.sign(assertion, party.signer(keys));
        }
        EncryptionKey key = recipient.key();
        if (key == null) {
            response.getAssertions().add(assertion);
        } else {
            response.getEncryptedAssertions().add(Encryption.of(assertion, key));
        }
        return signed(response, party);
    }

    public byte[] failure(SamlParty party, ReplyTo replyTo, Refusal failure) {
        return signed(response(replyTo, Statuses.of(failure)), party);
    }

    private Response response(ReplyTo replyTo, Status status) {
        Response response = OpenSaml.build(Response.class, Response.DEFAULT_ELEMENT_NAME);
        response.setID(Crypto.randomXmlId());
        response.setIssueInstant(clock.instant());
        response.setDestination(replyTo.consumerUrl());
        response.setInResponseTo(replyTo.requestId());
        response.setIssuer(OpenSaml.issuer(entityId));
        response.setStatus(status);
        return response;
    }

    private Assertion assertion(String audience, ReplyTo replyTo, Statement statement, Instant now) {
        Assertion assertion = OpenSaml.build(Assertion.class, Assertion.DEFAULT_ELEMENT_NAME);
        assertion.setID(Crypto.randomXmlId());
        assertion.setIssueInstant(now);
        assertion.setIssuer(OpenSaml.issuer(entityId));
        assertion.setSubject(subject(statement, replyTo, now));
        assertion.setConditions(conditions(audience, now));
        assertion.getAuthnStatements().add(authnStatement(statement.context(), now));
        // The schema forbids an empty statement.
        if (!statement.claims().isEmpty()) {
            AttributeStatement attributes =
                    OpenSaml.build(AttributeStatement.class, AttributeStatement.DEFAULT_ELEMENT_NAME);
            statement.claims().forEach(claim -> attributes.getAttributes().add(OpenSaml.attribute(claim)));
            assertion.getAttributeStatements().add(attributes);
        }
        return assertion;
    }

    private Subject subject(Statement statement, ReplyTo replyTo, Instant now) {
        NameID nameId = OpenSaml.build(NameID.class, NameID.DEFAULT_ELEMENT_NAME);
        nameId.setFormat(statement.nameIdFormat());
        nameId.setValue(statement.nameId());
        SubjectConfirmationData data =
                OpenSaml.build(SubjectConfirmationData.class, SubjectConfirmationData.DEFAULT_ELEMENT_NAME);
        data.setInResponseTo(replyTo.requestId());
        data.setRecipient(replyTo.consumerUrl());
        data.setNotOnOrAfter(now.plus(lifetime));
        SubjectConfirmation bearer =
                OpenSaml.build(SubjectConfirmation.class, SubjectConfirmation.DEFAULT_ELEMENT_NAME);
        bearer.setMethod(SubjectConfirmation.METHOD_BEARER);
        bearer.setSubjectConfirmationData(data);
        Subject subject = OpenSaml.build(Subject.class, Subject.DEFAULT_ELEMENT_NAME);
        subject.setNameID(nameId);
        subject.getSubjectConfirmations().add(bearer);
        return subject;
    }

    private Conditions conditions(String entityOfAudience, Instant now) {
        Audience audience = OpenSaml.build(Audience.class, Audience.DEFAULT_ELEMENT_NAME);
        audience.setURI(entityOfAudience);
        AudienceRestriction restriction =
                OpenSaml.build(AudienceRestriction.class, AudienceRestriction.DEFAULT_ELEMENT_NAME);
        restriction.getAudiences().add(audience);
        Conditions conditions = OpenSaml.build(Conditions.class, Conditions.DEFAULT_ELEMENT_NAME);
        conditions.setNotBefore(now);
        conditions.setNotOnOrAfter(now.plus(lifetime));
        conditions.getAudienceRestrictions().add(restriction);
        return conditions;
    }

    private static AuthnStatement authnStatement(String level, Instant now) {
        AuthnContextClassRef reference =
                OpenSaml.build(AuthnContextClassRef.class, AuthnContextClassRef.DEFAULT_ELEMENT_NAME);
        reference.setURI(level);
        AuthnContext context = OpenSaml.build(AuthnContext.class, AuthnContext.DEFAULT_ELEMENT_NAME);
        context.setAuthnContextClassRef(reference);
        AuthnStatement statement = OpenSaml.build(AuthnStatement.class, AuthnStatement.DEFAULT_ELEMENT_NAME);
        statement.setAuthnInstant(now);
        statement.setAuthnContext(context);
        return statement;
    }

    private byte[] signed(Response response, SamlParty party) {
        OpenSaml.sign(response, party.signer(keys));
        return OpenSaml.bytes(response);
    }
}
