package org.ciconia.saml.profile;

import org.ciconia.identity.crypto.Crypto;
import org.ciconia.identity.model.Identity;
import org.ciconia.identity.model.LoginRequest.Requirements;
import org.ciconia.saml.metadata.Entity.SpRole;
import org.ciconia.saml.profile.AuthnRequest.ReplyTo;
import org.ciconia.saml.xml.Xml;
import org.ciconia.saml.xml.Xml.Ns;

/**
 * The parts of an assertion that a profile fills in.
 *
 * @param subject the issuer's lasting name for the citizen
 * @param address the browser's IP address
 */
public record AssertionDraft(
        Xml assertion,
        Xml nameId,
        Xml confirmationData,
        Xml authnStatement,
        String subject,
        String address,
        SpRole requester,
        ReplyTo replyTo,
        Requirements asked) {

    void writeNameId() {
        String format = replyTo.nameIdFormat();
        if (replyTo.qualified()) {
            nameId.set("SPNameQualifier", requester.entityId());
        }
        nameId.set("Format", format)
                .dom()
                .setTextContent(format.equals(NameIds.TRANSIENT) ? Crypto.randomXmlId() : subject);
    }

    void writeLevel(Identity identity) {
        authnStatement.add(Ns.SAML, "AuthnContext").add(Ns.SAML, "AuthnContextClassRef", identity.levelUri());
    }

    /** The schema forbids an empty statement, so the first attribute creates it. */
    Xml addAttribute(String name) {
        return assertion
                .child(Ns.SAML, "AttributeStatement")
                .orElseGet(() -> assertion.add(Ns.SAML, "AttributeStatement"))
                .add(Ns.SAML, "Attribute")
                .set("Name", name)
                .set("NameFormat", Profile.URI_NAME_FORMAT);
    }
}
