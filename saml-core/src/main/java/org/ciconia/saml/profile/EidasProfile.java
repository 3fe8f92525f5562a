package org.ciconia.saml.profile;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.ciconia.saml.binding.Binding;
import org.ciconia.saml.crypto.Suite;
import org.ciconia.saml.model.Attribute;
import org.ciconia.saml.model.Form;
import org.ciconia.saml.model.Identity;
import org.ciconia.saml.model.LoginRequest;
import org.ciconia.saml.model.Need;
import org.ciconia.saml.model.Vocabulary;
import org.ciconia.saml.party.Party;
import org.ciconia.saml.problem.Failure;
import org.ciconia.saml.xml.Ns;
import org.ciconia.saml.xml.Xml;

/** The eIDAS SAML profile. It writes version 1.4, and reads 1.2 and 1.3 as well. */
public record EidasProfile(Vocabulary vocabulary) implements Profile {
    public static final List<String> VERSIONS = List.of("1.4", "1.3", "1.2");

    private static final Map<Attribute, String> FRIENDLY_NAMES = Map.of(
            Attribute.SURNAME,
            "FamilyName",
            Attribute.GIVEN_NAME,
            "FirstName",
            Attribute.LEGAL_ADDRESS,
            "LegalAddress",
            Attribute.VAT_NUMBER,
            "VATRegistration");

    public EidasProfile() {
        this(Vocabulary.STANDARD);
    }

    /** What every request about that kind of person must ask for, and the only attributes it may mark as required. */
    public static List<Attribute> minimumDataSet(boolean legal) {
        return legal
                ? List.of(Attribute.LEGAL_IDENTIFIER, Attribute.LEGAL_NAME)
                : List.of(Attribute.IDENTIFIER, Attribute.SURNAME, Attribute.GIVEN_NAME, Attribute.DATE_OF_BIRTH);
    }

    @Override
    public String name() {
        return "eidas";
    }

    @Override
    public Binding preferredBinding() {
        return Binding.POST;
    }

    @Override
    public boolean encryptsAssertions() {
        return true;
    }

    @Override
    public Suite suite() {
        return Suite.EIDAS;
    }

    @Override
    public Optional<String> nameOf(Attribute attribute) {
        return attribute.eidasUri();
    }

    /** eIDAS has only whole dates and today's countries, and no day or country is ever made up. */
    @Override
    public Optional<String> carried(Attribute attribute, String value) {
        return Optional.of(value).filter(same -> switch (attribute.form()) {
            case DATE -> value.length() == 10;
            case COUNTRY_PAST_OR_PRESENT -> value.length() == 2;
            default ->
                attribute.eidasUri().isPresent()
                        && !EidasValues.encode(attribute, value).isEmpty();
        });
    }

    @Override
    public void writeRequest(Xml authnRequest, LoginRequest request) {
        EidasRequests.write(authnRequest, request);
    }

    @Override
    public LoginRequest readRequest(Xml authnRequest, Party requester) {
        return EidasRequests.read(authnRequest, requester, vocabulary);
    }

    @Override
    public boolean asksLevelAttribute(Xml authnRequest) {
        return false;
    }

    @Override
    public void writeIdentity(AssertionDraft draft, Identity identity) {
        NameIds.write(draft);
        AuthnStatements.writeLevel(draft, identity);
        identity.attributes().forEach((attribute, values) -> {
            Xml element =
                    draft.addAttribute(attribute.eidasUri().orElseThrow()).set("FriendlyName", friendlyName(attribute));
            values.forEach(value -> writeValue(element, attribute, value, draft.requester()));
        });
    }

    @Override
    public Asserted readIdentity(Xml assertion, Need asked) {
        List<Xml> attributes = AttributeValues.attributesOf(assertion);

        return new Asserted(
                NameIds.lastingIn(assertion),
                AuthnStatements.identityIn(
                        assertion,
                        Mapping.NONE,
                        asked.assurance(),
                        AttributeValues.readFor(asked, attributes, vocabulary::named, EidasValues::decode)));
    }

    @Override
    public Status status(Failure failure) {
        return Status.of(failure);
    }

    @Override
    public Optional<String> successMessage() {
        return Optional.empty();
    }

    private static void writeValue(Xml element, Attribute attribute, String value, Party requester) {
        Xml written = element.add(
                Ns.SAML,
                "AttributeValue",
                EidasValues.encode(
                        attribute, value, requester.asSp().capabilities().isEuNode()));
        if (attribute.isNational()) {
            return;
        }
        Ns own = attribute.isLegal() ? Ns.LEGAL : Ns.NATURAL;
        Ns representatives = attribute.isLegal() ? Ns.LEGAL_REPRESENTATIVE : Ns.NATURAL_REPRESENTATIVE;
        Ns ns = attribute.isOfRepresentative() ? representatives : own;
        written.declare(ns).set(Ns.XSI, "type", ns.prefix() + ":" + localName(attribute) + "Type");
        if (attribute.form() == Form.NAME && !Form.isLatin(value)) {
            written.set(ns, "LatinScript", "false");
        }
    }

    static String friendlyName(Attribute attribute) {
        if (attribute.isOfRepresentative()) {
            return "Representative" + friendlyName(attribute.plain());
        }
        return attribute.isNational() ? attribute.key() : FRIENDLY_NAMES.getOrDefault(attribute, localName(attribute));
    }

    private static String localName(Attribute attribute) {
        String uri = attribute.eidasUri().orElseThrow();
        return uri.substring(uri.lastIndexOf('/') + 1);
    }
}
