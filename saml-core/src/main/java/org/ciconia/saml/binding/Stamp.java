package org.ciconia.saml.binding;

import java.util.HexFormat;
import org.ciconia.saml.crypto.Crypto;
import org.ciconia.saml.xml.Ns;
import org.ciconia.saml.xml.Xml;

/** What an audit trail keeps of a message. The hash is of its XML, byte for byte as it travels. */
public record Stamp(String kind, String id, String sha256) {
    private static final int LONGEST = 256;

    static Stamp of(Xml message, byte[] xml) {
        String id = message.attribute("ID").orElse("");
        return new Stamp(
                message.is(Ns.SAMLP, "Response") ? "response" : "request",
                id.substring(0, Math.min(id.length(), LONGEST)),
                HexFormat.of().formatHex(Crypto.sha256(xml)));
    }
}
