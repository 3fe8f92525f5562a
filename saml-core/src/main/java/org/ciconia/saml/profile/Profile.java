package org.ciconia.saml.profile;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.ciconia.identity.model.Attribute;
import org.ciconia.identity.model.Identity;
import org.ciconia.identity.model.Level.Assurance;
import org.ciconia.identity.model.LoginRequest;
import org.ciconia.identity.model.LoginRequest.Requirements;
import org.ciconia.identity.model.Vocabulary;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.identity.release.AttributeRelease.Dialect;
import org.ciconia.saml.binding.HttpBindings.Binding;
import org.ciconia.saml.crypto.CipherSuite;
import org.ciconia.saml.metadata.Entity.IdpRole;
import org.ciconia.saml.metadata.Entity.SpRole;
import org.ciconia.saml.profile.AuthnRequest.ReplyTo;
import org.ciconia.saml.profile.PlainProfile.RequestShape;
import org.ciconia.saml.xml.Xml;
import org.jspecify.annotations.Nullable;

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
            default -> throw new InvalidInput("'" + name + "' is not a profile: use stork, eidas or saml");
        };
    }

    String name();

    Vocabulary vocabulary();

    Binding preferredBinding();

    boolean encryptsAssertions();

    CipherSuite suite();

    /** Whether our requests rule out an older session at the IdP. */
    default boolean forcesLogin() {
        return true;
    }

    /** Empty if this dialect has no such attribute. */
    Optional<String> nameOf(Attribute attribute);

    /** What a responder can be asked for, to meet these requirements. */
    Requirements askable(Requirements requirements, IdpRole responder, String name);

    /** Completes an AuthnRequest that has its common attributes, its consumer URL and its Issuer. */
    void writeRequest(Xml authnRequest, LoginRequest request);

    LoginRequest readRequest(AuthnRequest request);

    /** Whether the requester wants the level reached among the attributes. */
    default boolean asksLevelAttribute(Xml authnRequest) {
        return false;
    }

    /** The format for a request that names none. */
    default String usualNameIdFormat() {
        return NameIds.PERSISTENT;
    }

    /** Whether a request's ProtocolBinding may name the binding of the request itself, and not that of the answer. */
    default boolean namesOwnBinding() {
        return false;
    }

    /** What can be said to this requester. */
    Dialect dialect(SpRole requester, ReplyTo replyTo);

    /** Completes an assertion that has its bearer confirmation and conditions. */
    void writeIdentity(AssertionDraft draft, Identity identity);

    /** How, when and at which level the citizen signed in. The identity has no attributes yet. */
    Identity authenticationIn(Xml assertion, Assurance asked);

    /** Reads only what was asked for. */
    Map<Attribute, List<String>> attributesIn(Xml assertion, Requirements asked);

    /** The issuer's lasting name for the citizen. */
    default Optional<String> subjectIn(Xml assertion) {
        return Assertion.lastingNameId(assertion);
    }

    /** @param refusal absent for a success */
    default Status status(@Nullable Refusal refusal) {
        return refusal == null ? new Status(Status.SUCCESS, null, "") : Status.of(refusal);
    }
}
