package org.ciconia.saml.profile;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.ciconia.saml.binding.Binding;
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

/** STORK 1.0. */
public record StorkProfile() implements Profile {
    /** A STORK answer says which level was reached only in this attribute, and only when asked. */
    static final String LEVEL_ATTRIBUTE = "http://www.stork.gov.eu/1.0/citizenQAALevel";

    private static final String UNSPECIFIED = "urn:oasis:names:tc:SAML:1.1:nameid-format:unspecified";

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
    public void writeRequest(Xml authnRequest, LoginRequest request) {
        StorkRequests.write(authnRequest, request);
    }

    @Override
    public LoginRequest readRequest(Xml authnRequest, Party requester) {
        return StorkRequests.read(authnRequest, requester);
    }

    @Override
    public boolean asksLevelAttribute(Xml authnRequest) {
        return StorkRequests.requested(authnRequest).stream().anyMatch(StorkRequests::isLevel);
    }

    @Override
    public void writeIdentity(AssertionDraft draft, Identity identity) {
        String issuer = draft.assertion().require(Ns.SAML, "Issuer").text();
        // STORK's NameID is a placeholder. The identifier is an attribute, released only when asked for.
        draft.nameId()
                .set("Format", UNSPECIFIED)
                .set("NameQualifier", issuer)
                .dom()
                .setTextContent(UNSPECIFIED);
        draft.confirmationData().set("Address", draft.address());
        draft.authnStatement().add(Ns.SAML, "SubjectLocality").set("Address", draft.address());
        draft.authnStatement().add(Ns.SAML, "AuthnContext").add(Ns.SAML, "AuthnContextDecl");
        identity.attributes()
                .forEach((attribute, values) -> addAttribute(
                        draft,
                        attribute.storkUri(),
                        values.stream()
                                .flatMap(value -> toStork(attribute, value).stream())
                                .toList()));
        if (draft.levelAttribute()) {
            addAttribute(
                    draft,
                    LEVEL_ATTRIBUTE,
                    List.of(String.valueOf(identity.level().qaa())));
        }
    }

    private static void addAttribute(AssertionDraft draft, String name, List<String> values) {
        draft.addAttribute(name, values)
                .set(Ns.STORK, "AttributeStatus", values.isEmpty() ? "NotAvailable" : "Available");
    }

    @Override
    public Asserted readIdentity(Xml assertion, Need asked) {
        List<Xml> available = AttributeValues.attributesOf(assertion)
                .filter(StorkProfile::isAvailable)
                .toList();
        var values = AttributeValues.read(
                asked.all(),
                attribute -> AttributeValues.named(attribute.storkUri(), available).stream()
                        .map(value -> fromStork(attribute, value))
                        .toList());
        Level level = AttributeValues.named(LEVEL_ATTRIBUTE, available).stream()
                .map(qaa -> Level.ofQaa(qaa)
                        .orElseThrow(() -> new Refusal(Problem.ATTRIBUTE_INVALID, "a citizenQAALevel of 1 to 4", qaa)))
                .min(Comparator.naturalOrder())
                .orElse(asked.level());
        Identity identity = new Identity(level, values);
        return new Asserted(identity.first(Attribute.IDENTIFIER), identity);
    }

    private static boolean isAvailable(Xml attribute) {
        String status = attribute.dom().getAttributeNS(Ns.STORK.uri(), "AttributeStatus");
        return status.isEmpty() || status.equals("Available");
    }

    private static Optional<String> toStork(Attribute attribute, String value) {
        return switch (attribute) {
            case DATE_OF_BIRTH -> Optional.of(value.replace("-", ""));
            case GENDER -> value.equals("Unspecified") ? Optional.empty() : Optional.of(value.substring(0, 1));
            default -> Optional.of(value);
        };
    }

    private static String fromStork(Attribute attribute, String value) {
        return switch (attribute) {
            // yyyyMMdd, yyyyMM or yyyy: a dash before the month and before the day.
            case DATE_OF_BIRTH -> value.replaceAll("(?<=^\\d{4}|^\\d{6})(?=\\d)", "-");
            case GENDER -> Map.of("M", "Male", "F", "Female").getOrDefault(value, value);
            case IDENTIFIER -> value.replaceAll("[\\r\\n]", "");
            default -> value;
        };
    }

    @Override
    public boolean carries(Attribute attribute, String value) {
        return toStork(attribute, value).isPresent();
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
