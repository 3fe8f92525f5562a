package org.ciconia.saml.profile;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.ciconia.saml.binding.Binding;
import org.ciconia.saml.crypto.Suite;
import org.ciconia.saml.model.Assurance;
import org.ciconia.saml.model.Attribute;
import org.ciconia.saml.model.Identity;
import org.ciconia.saml.model.Level;
import org.ciconia.saml.model.LoginRequest;
import org.ciconia.saml.model.Need;
import org.ciconia.saml.party.Party;
import org.ciconia.saml.problem.Failure;
import org.ciconia.saml.problem.Problem;
import org.ciconia.saml.problem.Refusal;
import org.ciconia.saml.xml.Ns;
import org.ciconia.saml.xml.Xml;

/** SAML 2.0 Web Browser SSO as ordinary products speak it. Attributes and levels go by their eIDAS names unless mapped. */
public record PlainProfile(Mapping mapping, RequestShape shape) implements Profile {
    private static final String CLASSES = "urn:oasis:names:tc:SAML:2.0:ac:classes:";
    /** What products ask for when nobody has told them about levels. */
    private static final Set<String> ANY_LOGIN =
            Set.of(CLASSES + "unspecified", CLASSES + "Password", CLASSES + "PasswordProtectedTransport");

    public PlainProfile() {
        this(Mapping.NONE, RequestShape.DEFAULT);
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
    public void writeRequest(Xml authnRequest, LoginRequest request) {
        shape.apply(authnRequest, request.need().assurance(), mapping);
    }

    /** A NameID that lasts is an identifier, so one is needed even if the metadata requests none. */
    @Override
    public LoginRequest readRequest(Xml authnRequest, Party requester) {
        Assurance assurance = AuthnContexts.requestedIn(authnRequest)
                .map(PlainProfile::assurance)
                .orElse(Assurance.atLeast(Level.LOW));
        Need need = AttributeValues.need(assurance, requester.asSp().requested(), this);
        return new LoginRequest(
                requester.asService(),
                NameIds.formatAskedIn(authnRequest).equals(NameIds.TRANSIENT) ? need : need.requiringSubject(),
                null);
    }

    /** Products say "exact" by default and mean "at least". That is taken at its word only with a level of no known rank. */
    private static Assurance assurance(AuthnContexts.Requested asked) {
        List<String> uris = asked.uris().stream()
                .map(uri -> ANY_LOGIN.contains(uri) ? Level.LOW.uri() : uri)
                .toList();
        if (asked.comparison().equals("exact")
                && uris.stream().anyMatch(uri -> Level.ofUri(uri).isEmpty())) {
            Stream<String> higher = Stream.of(Level.values())
                    .filter(level -> uris.stream()
                            .flatMap(uri -> Level.ofUri(uri).stream())
                            .anyMatch(level::meets))
                    .map(Level::uri);
            return Assurance.oneOf(
                    Stream.concat(uris.stream(), higher).distinct().toList());
        }
        return uris.stream()
                .flatMap(uri -> Level.ofUri(uri).stream())
                .flatMap(level ->
                        Level.ofQaa(
                                String.valueOf(level.qaa() + (asked.comparison().equals("better") ? 1 : 0)))
                                .stream())
                .min(Comparator.naturalOrder())
                .map(Assurance::atLeast)
                .orElseThrow(() ->
                        new Refusal(Problem.LEVEL_UNAVAILABLE, "a level that we know and can reach", asked.uris()));
    }

    @Override
    public boolean asksLevelAttribute(Xml authnRequest) {
        return false;
    }

    @Override
    public void writeIdentity(AssertionDraft draft, Identity identity) {
        NameIds.write(draft);
        AuthnContexts.write(draft, identity);
        identity.attributes().forEach((attribute, values) -> {
            Xml element = draft.addAttribute(nameOf(attribute).orElseThrow()).set("FriendlyName", attribute.key());
            values.forEach(value -> element.add(Ns.SAML, "AttributeValue", EidasValues.encode(attribute, value)));
        });
    }

    @Override
    public Asserted readIdentity(Xml assertion, Need asked) {
        List<Xml> attributes = AttributeValues.attributesOf(assertion);
        AttributeValues.refuseRepresentative(attributes);
        return new Asserted(
                mapping.subjectAttribute()
                        .map(name -> onlyValueOf(name, attributes))
                        .orElseGet(() -> NameIds.lastingIn(assertion)),
                AuthnContexts.identityIn(
                        assertion,
                        mapping,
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
