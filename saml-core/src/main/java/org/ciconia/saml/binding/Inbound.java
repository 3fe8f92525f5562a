package org.ciconia.saml.binding;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Optional;
import org.ciconia.saml.crypto.SignatureAlgorithm;
import org.ciconia.saml.crypto.Trust;
import org.ciconia.saml.crypto.XmlSignatures;
import org.ciconia.saml.xml.Ns;
import org.ciconia.saml.xml.Xml;
import org.ciconia.saml.xml.XmlGate;
import org.jspecify.annotations.Nullable;

/**
 * A message as it arrived. Nothing in it is trusted until {@link #verify} has returned.
 *
 * @param querySignature the Redirect binding's signature, which stands outside the XML
 */
public record Inbound(
        Xml message,
        Stamp stamp,
        @Nullable String relayState,
        @Nullable QuerySignature querySignature) {
    /** One that is only looked at, and came by no binding. */
    public static Inbound bare(Xml element) {
        return new Inbound(element, Stamp.of(element, new byte[0]), null, null);
    }

    public static Inbound of(
            byte[] xml, XmlGate gate, @Nullable String relayState, @Nullable QuerySignature querySignature) {
        Xml message = gate.message(xml);
        return new Inbound(message, Stamp.of(message, xml), relayState, querySignature);
    }

    /** @param signed the query parameters that the signature covers, escaped as the sender escaped them */
    public record QuerySignature(String signed, String algorithm, String value) {}

    /** Who it says it is from. */
    public Optional<String> claimedIssuer() {
        return message.children(Ns.SAML, "Issuer").stream().map(Xml::text).findFirst();
    }

    public boolean isSigned() {
        return querySignature != null || XmlSignatures.isSigned(message);
    }

    public void verify(Trust trust) {
        if (querySignature == null) {
            XmlSignatures.verify(message, trust);
            return;
        }
        SignatureAlgorithm algorithm = trust.allowed(querySignature.algorithm());
        byte[] content = querySignature.signed().getBytes(UTF_8);
        byte[] value = Parameters.base64("Signature", querySignature.value());
        trust.requireSignedByOne(algorithm, key -> algorithm.verifies(content, value, key));
    }
}
