package org.ciconia.saml.profile;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.ciconia.identity.model.Ages;
import org.ciconia.identity.model.Attribute;
import org.ciconia.identity.model.Identity;
import org.ciconia.identity.model.Level;
import org.ciconia.identity.model.Level.Assurance;
import org.ciconia.identity.model.LoginRequest;
import org.ciconia.identity.model.LoginRequest.Requirements;
import org.ciconia.identity.model.Vocabulary;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.identity.release.AttributeRelease;
import org.ciconia.identity.release.AttributeRelease.Dialect;
import org.ciconia.identity.release.AttributeRelease.Representation;
import org.ciconia.saml.binding.HttpBindings.Binding;
import org.ciconia.saml.crypto.CipherSuite;
import org.ciconia.saml.metadata.Entity.IdpRole;
import org.ciconia.saml.metadata.Entity.SpRole;
import org.ciconia.saml.profile.AuthnRequest.ReplyTo;
import org.ciconia.saml.xml.Xml;
import org.ciconia.saml.xml.Xml.Ns;
import org.jspecify.annotations.Nullable;

/** STORK 1.0. */
public record StorkProfile(Vocabulary vocabulary) implements Profile {
    /** A STORK answer says which level was reached only in this attribute, and only when asked. */
    static final String LEVEL_ATTRIBUTE = "http://www.stork.gov.eu/1.0/citizenQAALevel";

    private static final String STATUS = "AttributeStatus";

    public StorkProfile() {
        this(Vocabulary.STANDARD);
    }

    /** Some libraries spell it with a small L. */
    public static boolean isLevel(String attributeName) {
        return attributeName.equalsIgnoreCase(LEVEL_ATTRIBUTE);
    }

    public static Optional<String> statusOf(Xml attribute) {
        return Optional.of(attribute.dom().getAttributeNS(Ns.STORK.uri(), STATUS))
                .filter(status -> !status.isEmpty());
    }

    @Override
    public String name() {
        return "stork";
    }

    @Override
    public Binding preferredBinding() {
        return Binding.POST;
    }

    @Override
    public boolean encryptsAssertions() {
        return false;
    }

    @Override
    public CipherSuite suite() {
        return CipherSuite.ORDINARY;
    }

    @Override
    public Optional<String> nameOf(Attribute attribute) {
        return attribute.storkUri();
    }

    @Override
    public String usualNameIdFormat() {
        return NameIds.UNSPECIFIED;
    }

    /** A STORK peer works out derived attributes itself, so their source stays in its country. */
    @Override
    public Requirements askable(Requirements requirements, IdpRole responder, String name) {
        return requirements.translated(
                attribute ->
                        Optional.of(attribute).filter(asked -> asked.storkUri().isPresent()),
                name);
    }

    @Override
    public void writeRequest(Xml authnRequest, LoginRequest request) {
        StorkRequests.write(authnRequest, request);
    }

    @Override
    public LoginRequest readRequest(AuthnRequest request) {
        LoginRequest read = StorkRequests.read(request, vocabulary);
        return request.nameIdFormat().equals(NameIds.PERSISTENT)
                ? read.withRequirements(read.requirements().requiringSubject())
                : read;
    }

    @Override
    public Dialect dialect(SpRole requester, ReplyTo replyTo) {
        return new Dialect(
                name(),
                (attribute, value) -> attribute.storkUri().flatMap(uri -> StorkValues.carried(attribute, value)),
                Representation.NONE);
    }

    @Override
    public boolean asksLevelAttribute(Xml authnRequest) {
        return StorkRequests.requested(authnRequest).stream().anyMatch(one -> isLevel(one.name()));
    }

    @Override
    public void writeIdentity(AssertionDraft draft, Identity identity) {
        String issuer = draft.assertion().require(Ns.SAML, "Issuer").text();
        // STORK's NameID is a placeholder, unless the request names a format.
        // The identifier is an attribute, released only when asked for.
        draft.nameId()
                .set("Format", NameIds.UNSPECIFIED)
                .set("NameQualifier", issuer)
                .dom()
                .setTextContent(NameIds.UNSPECIFIED);
        if (!draft.replyTo().nameIdFormat().equals(NameIds.UNSPECIFIED)
                && (!draft.subject().isEmpty() || draft.replyTo().nameIdFormat().equals(NameIds.TRANSIENT))) {
            draft.writeNameId();
        }
        // STORK always demands this condition. Shibboleth's default policy refuses it, so others get it only by asking.
        if (!draft.replyTo().oneTimeUse()) {
            draft.assertion().require(Ns.SAML, "Conditions").add(Ns.SAML, "OneTimeUse");
        }
        draft.confirmationData().set("Address", draft.address());
        draft.authnStatement().add(Ns.SAML, "SubjectLocality").set("Address", draft.address());
        draft.authnStatement().add(Ns.SAML, "AuthnContext").add(Ns.SAML, "AuthnContextDecl");
        for (Attribute attribute : draft.asked().all()) {
            List<String> values = identity.attributes().getOrDefault(attribute, List.of());
            Xml element = draft.addAttribute(attribute.storkUri().orElseThrow())
                    .set(Ns.STORK, STATUS, values.isEmpty() ? "NotAvailable" : "Available");
            values.forEach(value -> StorkValues.write(element, attribute, value));
        }
        if (draft.replyTo().levelAttribute()) {
            draft.addAttribute(LEVEL_ATTRIBUTE)
                    .set(Ns.STORK, STATUS, "Available")
                    .add(
                            Ns.SAML,
                            "AttributeValue",
                            String.valueOf(identity.level().qaa()));
        }
    }

    @Override
    public Identity authenticationIn(Xml assertion, Assurance asked) {
        return Assertion.identityIn(assertion, Mapping.NONE, asked)
                .at(levelIn(available(assertion)).orElse(asked.level()));
    }

    @Override
    public Map<Attribute, List<String>> attributesIn(Xml assertion, Requirements asked) {

        Map<Attribute, List<String>> values =
                Assertion.readFor(asked, available(assertion), vocabulary::named, StorkValues::decode);
        // In STORK, this attribute with no value means that the citizen is younger than the limit.
        values.computeIfPresent(
                Attribute.AGE_OVER,
                (attribute, reached) -> asked.ageLimits().stream()
                        .map(limit -> Ages.answer(
                                limit, reached.stream().anyMatch(answer -> Ages.threshold(answer) >= limit)))
                        .toList());
        if (values.keySet().stream().anyMatch(Attribute::isOfRepresentative)) {
            throw AttributeRelease.noRepresentativesIn(name());
        }
        return values;
    }

    @Override
    public Status status(@Nullable Refusal refusal) {
        return refusal == null
                ? new Status(Status.SUCCESS, null, Status.SUCCESS)
                : Status.of(refusal).inStork(refusal.error());
    }

    private static List<Xml> available(Xml assertion) {
        return Assertion.attributesOf(assertion).stream()
                .filter(attribute -> statusOf(attribute).orElse("Available").equals("Available"))
                .toList();
    }

    public static Optional<Level> levelIn(List<Xml> attributes) {
        return attributes.stream()
                .filter(attribute -> isLevel(attribute.requireAttribute("Name")))
                .flatMap(attribute -> attribute.children(Ns.SAML, "AttributeValue").stream())
                .map(Xml::text)
                .filter(qaa -> !qaa.isEmpty())
                .map(qaa -> Level.ofQaa(qaa)
                        .orElseThrow(
                                () -> new Refusal(ErrorCode.ATTRIBUTE_INVALID, "a citizenQAALevel of 1 to 4", qaa)))
                .min(Comparator.naturalOrder());
    }
}
