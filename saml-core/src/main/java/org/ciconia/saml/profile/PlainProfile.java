package org.ciconia.saml.profile;

import java.util.List;
import java.util.Optional;
import org.ciconia.saml.binding.Binding;
import org.ciconia.saml.crypto.Suite;
import org.ciconia.saml.exchange.AnswerShape;
import org.ciconia.saml.exchange.ReplyTo;
import org.ciconia.saml.model.Assurance;
import org.ciconia.saml.model.Attribute;
import org.ciconia.saml.model.Identity;
import org.ciconia.saml.model.Level;
import org.ciconia.saml.model.LoginRequest;
import org.ciconia.saml.model.Need;
import org.ciconia.saml.model.Vocabulary;
import org.ciconia.saml.party.Party;
import org.ciconia.saml.problem.Failure;
import org.ciconia.saml.xml.Ns;
import org.ciconia.saml.xml.Xml;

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
    public Suite suite() {
        return Suite.ORDINARY;
    }

    @Override
    public Optional<String> nameOf(Attribute attribute) {
        return attribute.eidasUri().or(attribute::storkUri);
    }

    @Override
    public Optional<String> carried(Attribute attribute, String value) {
        return Optional.of(value);
    }

    @Override
    public Optional<String> carried(Attribute attribute, String value, Party requester, ReplyTo replyTo) {
        return Optional.of(value)
                .filter(same -> attributesOf(requester, replyTo).carries(attribute, value));
    }

    @Override
    public void writeRequest(Xml authnRequest, LoginRequest request) {
        shape.apply(authnRequest, request, mapping);
    }

    /** A NameID that lasts is an identifier, so one is needed even if the metadata requests none. */
    @Override
    public LoginRequest readRequest(Xml authnRequest, Party requester) {
        Assurance assurance = AuthnContexts.requestedIn(authnRequest)
                .map(PlainLevels::assurance)
                .orElse(Assurance.atLeast(Level.LOW));
        Need need = ServiceAttributes.of(mapping, requester.asSp(), AnswerShape.attributeSetIn(authnRequest))
                .need(assurance);
        return new LoginRequest(
                requester.asService(),
                NameIds.formatFor(authnRequest, requester).equals(NameIds.TRANSIENT) ? need : need.requiringSubject(),
                null);
    }

    @Override
    public boolean asksLevelAttribute(Xml authnRequest) {
        return false;
    }

    @Override
    public void writeIdentity(AssertionDraft draft, Identity identity) {
        NameIds.write(draft);
        AuthnStatements.writeLevel(
                draft, PlainLevels.asStated(identity, draft.replyTo().shape().contexts()));
        ServiceAttributes attributes = attributesOf(draft.requester(), draft.replyTo());
        identity.attributes().forEach((attribute, values) -> attributes.write(draft, attribute, values));
    }

    private ServiceAttributes attributesOf(Party requester, ReplyTo replyTo) {
        return ServiceAttributes.of(mapping, requester.asSp(), replyTo.shape().attributeSet());
    }

    @Override
    public Asserted readIdentity(Xml assertion, Need asked) {
        List<Xml> attributes = AttributeValues.attributesOf(assertion);

        return new Asserted(
                mapping.subjectAttribute()
                        .map(name -> onlyValueOf(name, attributes))
                        .orElseGet(() -> NameIds.lastingIn(assertion)),
                AuthnStatements.identityIn(
                        assertion,
                        mapping,
                        asked.assurance(),
                        AttributeValues.readFor(asked, attributes, mapping::attributeNamed, mapping::decode)));
    }

    /** Of two values, nobody could say which one names the citizen. */
    private static Optional<String> onlyValueOf(String name, List<Xml> attributes) {
        List<String> values = attributes.stream()
                .filter(attribute -> attribute.requireAttribute("Name").equals(name))
                .flatMap(attribute -> attribute.children(Ns.SAML, "AttributeValue").stream())
                .map(Xml::text)
                .distinct()
                .toList();
        return values.stream().findFirst().filter(value -> values.size() == 1 && !value.isEmpty());
    }

    @Override
    public Status status(Failure failure) {
        return Status.of(failure);
    }

    @Override
    public Optional<String> successMessage() {
        return Optional.empty();
    }
}
