package org.ciconia.saml.profile;

import java.util.Locale;
import java.util.Optional;
import org.ciconia.saml.binding.Binding;
import org.ciconia.saml.model.Attribute;
import org.ciconia.saml.model.Identity;
import org.ciconia.saml.model.LoginRequest;
import org.ciconia.saml.model.Need;
import org.ciconia.saml.party.Party;
import org.ciconia.saml.problem.Failure;
import org.ciconia.saml.xml.Xml;

/** Translates between the model and one dialect of SAML. The checks that every dialect shares are elsewhere. */
public sealed interface Profile permits PlainProfile, StorkProfile {
    String URI_NAME_FORMAT = "urn:oasis:names:tc:SAML:2.0:attrname-format:uri";

    static Profile named(String name) {
        return switch (name.toLowerCase(Locale.ROOT)) {
            case "stork" -> new StorkProfile();
            case "saml" -> new PlainProfile();
            default -> throw new IllegalArgumentException("'" + name + "' is not a profile: use stork or saml");
        };
    }

    String name();

    Binding preferredBinding();

    boolean encryptsAssertions();

    /** Completes an AuthnRequest that has its common attributes and Issuer. */
    void writeRequest(Xml authnRequest, LoginRequest request);

    LoginRequest readRequest(Xml authnRequest, Party requester);

    /** Whether the requester wants the level reached among the attributes. */
    boolean asksLevelAttribute(Xml authnRequest);

    /** Completes an assertion that has its bearer confirmation and conditions. */
    void writeIdentity(AssertionDraft draft, Identity identity);

    Asserted readIdentity(Xml assertion, Need asked);

    /** Whether this dialect has a way to say the value. */
    boolean carries(Attribute attribute, String value);

    Status status(Failure failure);

    /** Empty for success, where most profiles say nothing. */
    Optional<String> successMessage();
}
