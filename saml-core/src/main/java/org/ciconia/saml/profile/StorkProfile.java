package org.ciconia.saml.profile;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.ciconia.saml.binding.Binding;
import org.ciconia.saml.crypto.Suite;
import org.ciconia.saml.exchange.Representation;
import org.ciconia.saml.model.Ages;
import org.ciconia.saml.model.Attribute;
import org.ciconia.saml.model.Identity;
import org.ciconia.saml.model.Level;
import org.ciconia.saml.model.LoginRequest;
import org.ciconia.saml.model.Need;
import org.ciconia.saml.model.Vocabulary;
import org.ciconia.saml.party.Party;
import org.ciconia.saml.problem.Failure;
import org.ciconia.saml.problem.Problem;
import org.ciconia.saml.problem.Refusal;
import org.ciconia.saml.xml.Ns;
import org.ciconia.saml.xml.Xml;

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
    public Suite suite() {
        return Suite.ORDINARY;
    }

    @Override
    public Optional<String> nameOf(Attribute attribute) {
        return attribute.storkUri();
    }

    @Override
    public Optional<String> carried(Attribute attribute, String value) {
        return attribute.storkUri().flatMap(name -> StorkValues.carried(attribute, value));
    }

    @Override
    public void writeRequest(Xml authnRequest, LoginRequest request) {
        StorkRequests.write(authnRequest, request);
    }

    @Override
    public LoginRequest readRequest(Xml authnRequest, Party requester) {
        LoginRequest request = StorkRequests.read(authnRequest, requester, vocabulary);
        return NameIds.formatFor(authnRequest, requester).equals(NameIds.PERSISTENT)
                ? request.withNeed(request.need().requiringSubject())
                : request;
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
            NameIds.write(draft);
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
    public Asserted readIdentity(Xml assertion, Need asked) {
        List<Xml> available = AttributeValues.attributesOf(assertion).stream()
                .filter(attribute -> statusOf(attribute).orElse("Available").equals("Available"))
                .toList();

        Map<Attribute, List<String>> values =
                AttributeValues.readFor(asked, available, vocabulary::named, StorkValues::decode);
        // Present with no value, this attribute says "younger".
        values.computeIfPresent(
                Attribute.AGE_OVER,
                (attribute, reached) -> asked.ageLimits().stream()
                        .map(limit -> Ages.answer(
                                limit, reached.stream().anyMatch(answer -> Ages.threshold(answer) >= limit)))
                        .toList());
        Identity identity = AuthnStatements.identityIn(assertion, Mapping.NONE, asked.assurance(), values)
                .at(levelIn(available).orElse(asked.level()));
        if (identity.hasRepresentative()) {
            throw Representation.notInStork();
        }
        return new Asserted(identity.first(Attribute.IDENTIFIER), identity);
    }

    public static Optional<Level> levelIn(List<Xml> attributes) {
        return attributes.stream()
                .filter(attribute -> isLevel(attribute.requireAttribute("Name")))
                .flatMap(attribute -> attribute.children(Ns.SAML, "AttributeValue").stream())
                .map(Xml::text)
                .filter(qaa -> !qaa.isEmpty())
                .map(qaa -> Level.ofQaa(qaa)
                        .orElseThrow(() -> new Refusal(Problem.ATTRIBUTE_INVALID, "a citizenQAALevel of 1 to 4", qaa)))
                .min(Comparator.naturalOrder());
    }

    @Override
    public Status status(Failure failure) {
        return Status.of(failure).inStork(failure.problem());
    }

    @Override
    public Optional<String> successMessage() {
        return Optional.of(Status.SUCCESS);
    }
}
