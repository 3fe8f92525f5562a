package org.ciconia.saml.profile;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.identity.mapping.LevelRule;
import org.ciconia.identity.model.Attribute;
import org.ciconia.identity.model.Identity;
import org.ciconia.identity.model.Level;
import org.ciconia.identity.model.Level.Assurance;
import org.ciconia.identity.model.LoginRequest;
import org.ciconia.identity.model.LoginRequest.Requirements;
import org.ciconia.identity.model.Vocabulary;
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

/** SAML 2.0 Web Browser SSO as ordinary products speak it. Attributes and levels go by their eIDAS names unless mapped. */
public record PlainProfile(Mapping mapping, RequestShape shape) implements Profile {
    public PlainProfile() {
        this(Mapping.NONE, RequestShape.DEFAULT);
    }

    @Override
    public Vocabulary vocabulary() {
        return mapping.vocabulary();
    }

    @Override
    public boolean forcesLogin() {
        return shape.forceAuthn();
    }

    @Override
    public String name() {
        return "saml";
    }

    @Override
    public Binding preferredBinding() {
        return shape.binding();
    }

    @Override
    public boolean encryptsAssertions() {
        return true;
    }

    @Override
    public CipherSuite suite() {
        return CipherSuite.ORDINARY;
    }

    @Override
    public Optional<String> nameOf(Attribute attribute) {
        return attribute.eidasUri().or(attribute::storkUri);
    }

    @Override
    public Requirements askable(Requirements requirements, IdpRole responder, String name) {
        return requirements.translated(
                attribute -> Optional.of(attribute.source().orElse(attribute)), name);
    }

    @Override
    public void writeRequest(Xml authnRequest, LoginRequest request) {
        shape.apply(authnRequest, request, mapping);
    }

    /** A persistent NameID is the identifier, so the identifier is required even if the metadata does not request it. */
    @Override
    public LoginRequest readRequest(AuthnRequest request) {
        Assurance assurance = AuthnRequest.contextIn(request.xml())
                .map(PlainLevels::assurance)
                .orElse(Assurance.atLeast(Level.LOW));
        Requirements asked = ServiceAttributes.of(mapping, request.sp(), request.attributeSet())
                .requirements(assurance);
        return new LoginRequest(
                request.requester().asService(),
                request.nameIdFormat().equals(NameIds.TRANSIENT) ? asked : asked.requiringSubject(),
                null);
    }

    @Override
    public Dialect dialect(SpRole requester, ReplyTo replyTo) {
        ServiceAttributes attributes = ServiceAttributes.of(mapping, requester, replyTo.attributeSet());
        return new Dialect(
                name(),
                (attribute, value) -> Optional.of(value).filter(same -> attributes.carries(attribute, value)),
                Representation.BRIEF);
    }

    @Override
    public void writeIdentity(AssertionDraft draft, Identity identity) {
        draft.writeNameId();
        // Some products send no LogoutRequest without one. It is new each time, so that it links no two logins.
        draft.authnStatement().set("SessionIndex", Crypto.randomXmlId());
        draft.writeLevel(PlainLevels.asStated(identity, draft.replyTo().context()));
        ServiceAttributes attributes =
                ServiceAttributes.of(mapping, draft.requester(), draft.replyTo().attributeSet());
        identity.attributes().forEach((attribute, values) -> attributes.write(draft, attribute, values));
    }

    @Override
    public Identity authenticationIn(Xml assertion, Assurance asked) {
        return Assertion.identityIn(assertion, mapping, asked);
    }

    @Override
    public Map<Attribute, List<String>> attributesIn(Xml assertion, Requirements asked) {
        return Assertion.readFor(asked, Assertion.attributesOf(assertion), mapping::attributeNamed, mapping::decode);
    }

    @Override
    public Optional<String> subjectIn(Xml assertion) {
        return mapping.subjectAttribute()
                .map(name -> onlyValueOf(name, Assertion.attributesOf(assertion)))
                .orElseGet(() -> Assertion.lastingNameId(assertion));
    }

    /** The subject attribute must have exactly one value, because with two it is unclear which names the citizen. */
    private static Optional<String> onlyValueOf(String name, List<Xml> attributes) {
        List<String> values = attributes.stream()
                .filter(attribute -> attribute.requireAttribute("Name").equals(name))
                .flatMap(attribute -> attribute.children(Ns.SAML, "AttributeValue").stream())
                .map(Xml::text)
                .distinct()
                .toList();
        return values.stream().findFirst().filter(value -> values.size() == 1 && !value.isEmpty());
    }

    /** What our request to one national IdP looks like. */
    public record RequestShape(
            Binding binding,
            NameIdFormat nameIdFormat,
            Comparison comparison,
            @Nullable Integer attributeIndex,
            boolean forceAuthn) {
        public static final RequestShape DEFAULT =
                new RequestShape(Binding.REDIRECT, NameIdFormat.PERSISTENT, Comparison.MINIMUM, null, true);

        public enum Comparison {
            MINIMUM,
            EXACT,
            NONE
        }

        public enum NameIdFormat {
            PERSISTENT,
            TRANSIENT,
            UNSPECIFIED,
            EMAIL,
            NONE;

            public Optional<String> uri() {
                return switch (this) {
                    case PERSISTENT -> Optional.of(NameIds.PERSISTENT);
                    case TRANSIENT -> Optional.of(NameIds.TRANSIENT);
                    case UNSPECIFIED -> Optional.of(NameIds.UNSPECIFIED);
                    case EMAIL -> Optional.of("urn:oasis:names:tc:SAML:1.1:nameid-format:emailAddress");
                    case NONE -> Optional.empty();
                };
            }
        }

        void apply(Xml authnRequest, LoginRequest request, Mapping mapping) {
            Assurance assurance = request.requirements().assurance();
            authnRequest.set(
                    "ForceAuthn", String.valueOf(forceAuthn || request.demands().freshSince() != null));
            if (attributeIndex != null) {
                authnRequest.set("AttributeConsumingServiceIndex", attributeIndex.toString());
            }
            nameIdFormat.uri().ifPresent(format -> AuthnRequest.askNameId(authnRequest, format));
            if (comparison == Comparison.NONE || assurance.equals(Assurance.atLeast(Level.MINIMAL))) {
                return;
            }
            boolean minimum =
                    comparison == Comparison.MINIMUM && assurance.exactly().isEmpty();
            List<String> accepted = LevelRule.contextsFor(mapping.contexts(), assurance);
            AuthnRequest.askContext(authnRequest, minimum, minimum ? accepted.subList(0, 1) : accepted);
        }
    }
}
