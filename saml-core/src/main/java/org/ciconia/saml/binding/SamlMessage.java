package org.ciconia.saml.binding;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import java.util.Optional;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.identity.crypto.SignatureAlgorithm;
import org.ciconia.identity.crypto.SignatureAlgorithm.Trust;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.saml.crypto.XmlSignatures;
import org.ciconia.saml.xml.Xml;
import org.ciconia.saml.xml.Xml.Ns;
import org.jspecify.annotations.Nullable;

/**
 * A SAML message as it arrived. Nothing in it is trusted until {@link #verify} has returned. The static methods cover what
 * requests, responses and assertions have in common.
 *
 * @param sha256 of its XML, byte for byte as it travelled
 * @param querySignature the Redirect binding's signature, which stands outside the XML
 */
public record SamlMessage(
        Xml xml,
        String sha256,
        @Nullable String relayState,
        @Nullable QuerySignature querySignature) {
    private static final String VERSION = "2.0";
    private static final int LONGEST_ID = 256;

    /** @param signed the query parameters that the signature covers, escaped as the sender escaped them */
    public record QuerySignature(String signed, String algorithm, String value) {}

    /** Wraps a message that is only being inspected, and came by no binding. */
    public static SamlMessage bare(Xml element) {
        return new SamlMessage(element, "", null, null);
    }

    /** The Issuer that the message claims, before any check. */
    public Optional<String> claimedIssuer() {
        return xml.children(Ns.SAML, "Issuer").stream().map(Xml::text).findFirst();
    }

    public boolean isSigned() {
        return querySignature != null || XmlSignatures.isSigned(xml);
    }

    public void verify(Trust trust) {
        if (querySignature == null) {
            XmlSignatures.verify(xml, trust);
            return;
        }
        SignatureAlgorithm algorithm = trust.allowed(querySignature.algorithm());
        byte[] content = querySignature.signed().getBytes(UTF_8);
        byte[] value = HttpBindings.base64("Signature", querySignature.value());
        trust.requireSignedByOne(algorithm, key -> algorithm.verifies(content, value, key));
    }

    /** SAML demands a Destination only of a signed message. */
    public void requireDestination(String ourUrl) {
        Refusal.unlessEqual(
                ErrorCode.DESTINATION_WRONG,
                ourUrl,
                xml.attribute("Destination").orElse(isSigned() ? null : ourUrl));
    }

    public static Xml create(Ns ns, String name, String issuer, Instant now) {
        Xml message = Xml.root(ns, name)
                .declare(Ns.SAML)
                .set("ID", Crypto.randomXmlId())
                .set("Version", VERSION)
                .set("IssueInstant", now);
        message.add(Ns.SAML, "Issuer", issuer).set("Format", "urn:oasis:names:tc:SAML:2.0:nameid-format:entity");
        return message;
    }

    public static void requireKind(Xml message, Ns ns, String name) {
        if (!message.is(ns, name)) {
            throw new Refusal(ErrorCode.MESSAGE_UNEXPECTED, name, message.name());
        }
        Refusal.unlessEqual(ErrorCode.MESSAGE_UNEXPECTED, VERSION, message.requireAttribute("Version"));
        int length = message.requireAttribute("ID").length();
        if (length == 0 || length > LONGEST_ID) {
            throw new Refusal(ErrorCode.SCHEMA_INVALID, "an ID of 1 to " + LONGEST_ID + " characters", length);
        }
    }

    public static String issuerOf(Xml message) {
        return message.childText(Ns.SAML, "Issuer").orElse("no Issuer");
    }
}
