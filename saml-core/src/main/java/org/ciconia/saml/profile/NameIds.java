package org.ciconia.saml.profile;

import java.util.List;
import java.util.Optional;
import org.ciconia.saml.crypto.Crypto;
import org.ciconia.saml.xml.Ns;
import org.ciconia.saml.xml.Xml;

/** The subject of an assertion, in the profiles that have one. */
public final class NameIds {
    public static final String PERSISTENT = "urn:oasis:names:tc:SAML:2.0:nameid-format:persistent";

    public static final String TRANSIENT = "urn:oasis:names:tc:SAML:2.0:nameid-format:transient";
    static final String UNSPECIFIED = "urn:oasis:names:tc:SAML:1.1:nameid-format:unspecified";

    public static final List<String> FORMATS = List.of(PERSISTENT, TRANSIENT, UNSPECIFIED);

    private NameIds() {}

    /** Persistent, unless the request names another format that we have. */
    public static String formatAskedIn(Xml authnRequest) {
        return authnRequest
                .child(Ns.SAMLP, "NameIDPolicy")
                .flatMap(policy -> policy.attribute("Format"))
                .filter(FORMATS::contains)
                .orElse(PERSISTENT);
    }

    static void ask(Xml authnRequest, String format) {
        Xml policy = authnRequest.add(Ns.SAMLP, "NameIDPolicy").set("Format", format);
        // SAML forbids this beside a transient format.
        if (!format.equals(TRANSIENT)) {
            policy.set("AllowCreate", "true");
        }
    }

    static void write(AssertionDraft draft) {
        String format = draft.replyTo().nameIdFormat();
        draft.nameId()
                .set("Format", format)
                .dom()
                .setTextContent(format.equals(TRANSIENT) ? Crypto.randomXmlId() : draft.subject());
    }

    static Optional<String> lastingIn(Xml assertion) {
        return assertion
                .require(Ns.SAML, "Subject")
                .child(Ns.SAML, "NameID")
                .filter(nameId -> !nameId.attribute("Format").orElse("").equals(TRANSIENT))
                .map(Xml::text)
                .filter(text -> !text.isEmpty());
    }
}
