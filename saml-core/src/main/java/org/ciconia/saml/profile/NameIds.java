package org.ciconia.saml.profile;

import java.util.List;
import java.util.Optional;
import org.ciconia.saml.crypto.Crypto;
import org.ciconia.saml.party.Party;
import org.ciconia.saml.problem.Problem;
import org.ciconia.saml.problem.Refusal;
import org.ciconia.saml.xml.Ns;
import org.ciconia.saml.xml.Xml;

/** The subject of an assertion, in the profiles that have one. */
public final class NameIds {
    public static final String PERSISTENT = "urn:oasis:names:tc:SAML:2.0:nameid-format:persistent";

    public static final String TRANSIENT = "urn:oasis:names:tc:SAML:2.0:nameid-format:transient";
    static final String UNSPECIFIED = "urn:oasis:names:tc:SAML:1.1:nameid-format:unspecified";

    public static final List<String> FORMATS = List.of(PERSISTENT, TRANSIENT, UNSPECIFIED);

    private NameIds() {}

    /** The format in the service's settings, or else the one that it asks for, or else its profile's usual one. */
    public static String formatFor(Xml authnRequest, Party requester) {
        return Optional.ofNullable(requester.policy().service().nameIdFormat())
                .or(() -> asked(authnRequest, "Format"))
                .orElse(requester.profile() instanceof StorkProfile ? UNSPECIFIED : PERSISTENT);
    }

    /** An e-mail address is never the NameID: any country's IdP could then name the holder of any account. */
    public static void requireHonourablePolicy(Xml authnRequest, Party requester) {
        String format = formatFor(authnRequest, requester);
        if (!FORMATS.contains(format)) {
            throw new Refusal(
                    Problem.NAME_ID_POLICY_UNSUPPORTED,
                    "a NameIDPolicy with one of " + FORMATS + ", or name-id-format in the service's settings",
                    format);
        }
        String own = requester.asSp().entityId();
        asked(authnRequest, "SPNameQualifier").filter(name -> !name.equals(own)).ifPresent(other -> {
            throw new Refusal(
                    Problem.NAME_ID_POLICY_UNSUPPORTED, "the requester's own entityID as SPNameQualifier", other);
        });
    }

    public static Optional<String> asked(Xml authnRequest, String attribute) {
        return authnRequest
                .child(Ns.SAMLP, "NameIDPolicy")
                .flatMap(policy -> policy.attribute(attribute))
                .filter(value -> !value.isEmpty());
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
        if (draft.replyTo().shape().qualified()) {
            draft.nameId().set("SPNameQualifier", draft.requester().asSp().entityId());
        }
        draft.nameId()
                .set("Format", format)
                .dom()
                .setTextContent(format.equals(TRANSIENT) ? Crypto.randomXmlId() : draft.subject());
    }

    static Optional<String> lastingIn(Xml assertion) {
        return assertion
                .child(Ns.SAML, "Subject")
                .flatMap(subject -> subject.child(Ns.SAML, "NameID"))
                .filter(nameId -> !nameId.attribute("Format").orElse("").equals(TRANSIENT))
                .map(Xml::text)
                .filter(text -> !text.isEmpty());
    }
}
