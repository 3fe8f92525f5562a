package org.ciconia.saml.profile;

import org.ciconia.saml.exchange.ReplyTo;
import org.ciconia.saml.model.Need;
import org.ciconia.saml.party.Party;
import org.ciconia.saml.xml.Ns;
import org.ciconia.saml.xml.Xml;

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
        Party requester,
        ReplyTo replyTo,
        Need asked) {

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
