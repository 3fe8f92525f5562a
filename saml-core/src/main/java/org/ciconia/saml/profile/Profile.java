package org.ciconia.saml.profile;

import java.util.Locale;
import java.util.Optional;
import org.ciconia.saml.binding.Binding;
import org.ciconia.saml.crypto.Suite;
import org.ciconia.saml.exchange.ReplyTo;
import org.ciconia.saml.model.Attribute;
import org.ciconia.saml.model.Identity;
import org.ciconia.saml.model.LoginRequest;
import org.ciconia.saml.model.Need;
import org.ciconia.saml.model.Vocabulary;
import org.ciconia.saml.party.Party;
import org.ciconia.saml.problem.Failure;
import org.ciconia.saml.xml.Xml;

/** Translates between the model and one dialect of SAML. The checks that every dialect shares are elsewhere. */
public sealed interface Profile permits EidasProfile, PlainProfile, StorkProfile {
    String URI_NAME_FORMAT = "urn:oasis:names:tc:SAML:2.0:attrname-format:uri";

    static Profile named(String name) {
        return named(name, Vocabulary.STANDARD);
    }

    static Profile named(String name, Vocabulary vocabulary) {
        return switch (name.toLowerCase(Locale.ROOT)) {
            case "stork" -> new StorkProfile(vocabulary);
            case "eidas" -> new EidasProfile(vocabulary);
            case "saml" -> new PlainProfile(Mapping.onlyNamesOf(vocabulary), RequestShape.DEFAULT);
            default -> throw new IllegalArgumentException("'" + name + "' is not a profile: use stork, eidas or saml");
        };
    }

    String name();

    Vocabulary vocabulary();

    Binding preferredBinding();

    boolean encryptsAssertions();

    Suite suite();

    /** Whether our requests rule out an older session at the IdP. */
    default boolean forcesLogin() {
        return true;
    }

    /** Empty if this dialect has no such attribute. */
    Optional<String> nameOf(Attribute attribute);

    /** Completes an AuthnRequest that has its common attributes, its consumer URL and its Issuer. */
    void writeRequest(Xml authnRequest, LoginRequest request);

    LoginRequest readRequest(Xml authnRequest, Party requester);

    /** Whether the requester wants the level reached among the attributes. */
    boolean asksLevelAttribute(Xml authnRequest);

    /** Completes an assertion that has its bearer confirmation and conditions. */
    void writeIdentity(AssertionDraft draft, Identity identity);

    Asserted readIdentity(Xml assertion, Need asked);

    /** What this dialect can say of a value, if anything. */
    Optional<String> carried(Attribute attribute, String value);

    /** The same towards one requester, which may have forms of its own. */
    default Optional<String> carried(Attribute attribute, String value, Party requester, ReplyTo replyTo) {
        return carried(attribute, value);
    }

    Status status(Failure failure);

    /** Empty for success, where most profiles say nothing. */
    Optional<String> successMessage();
}
