package org.ciconia.saml.exchange;

import java.time.Instant;
import org.ciconia.saml.crypto.Crypto;
import org.ciconia.saml.problem.Problem;
import org.ciconia.saml.problem.Refusal;
import org.ciconia.saml.xml.Ns;
import org.ciconia.saml.xml.Xml;

/** What requests, responses and assertions have in common. */
final class Messages {
    private static final String VERSION = "2.0";
    private static final int LONGEST_ID = 256;

    private Messages() {}

    static Xml create(Ns ns, String name, String issuer, Instant now) {
        Xml message = Xml.root(ns, name)
                .declare(Ns.SAML)
                .set("ID", Crypto.randomXmlId())
                .set("Version", VERSION)
                .set("IssueInstant", now);
        message.add(Ns.SAML, "Issuer", issuer).set("Format", "urn:oasis:names:tc:SAML:2.0:nameid-format:entity");
        return message;
    }

    static void requireKind(Xml message, Ns ns, String name) {
        if (!message.is(ns, name)) {
            throw new Refusal(Problem.MESSAGE_UNEXPECTED, name, message.name());
        }
        Refusal.unlessEqual(Problem.MESSAGE_UNEXPECTED, VERSION, message.requireAttribute("Version"));
        int length = message.requireAttribute("ID").length();
        if (length == 0 || length > LONGEST_ID) {
            throw new Refusal(Problem.SCHEMA_INVALID, "an ID of 1 to " + LONGEST_ID + " characters", length);
        }
    }

    static String issuer(Xml message) {
        return message.childText(Ns.SAML, "Issuer").orElse("no Issuer");
    }

    /** SAML demands a Destination only of a signed message. */
    static void requireDestination(Xml message, String ourUrl, boolean signed) {
        Refusal.unlessEqual(
                Problem.DESTINATION_WRONG,
                ourUrl,
                message.attribute("Destination").orElse(signed ? null : ourUrl));
    }
}
