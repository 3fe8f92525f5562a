package org.ciconia.saml.profile;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.ciconia.identity.model.Attribute;
import org.ciconia.identity.model.Attribute.Form;
import org.ciconia.identity.model.Identity;
import org.ciconia.identity.model.Level;
import org.ciconia.identity.model.Level.Assurance;
import org.ciconia.identity.model.LoginRequest;
import org.ciconia.identity.model.LoginRequest.Requirements;
import org.ciconia.identity.model.LoginRequest.Sector;
import org.ciconia.identity.model.LoginRequest.Service;
import org.ciconia.identity.model.Vocabulary;
import org.ciconia.identity.party.Party;
import org.ciconia.identity.party.PartyKind;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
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

/** The eIDAS SAML profile. It writes version 1.4, and reads 1.2 and 1.3 as well. */
public record EidasProfile(Vocabulary vocabulary) implements Profile {
    public static final List<String> VERSIONS = List.of("1.4", "1.3", "1.2");

    private static final String NOTIFIED = "http://eidas.europa.eu/LoA/";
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
    public CipherSuite suite() {
        return CipherSuite.EIDAS;
    }

    @Override
    public Optional<String> nameOf(Attribute attribute) {
        return attribute.eidasUri();
    }

    /** The EU's node puts the request's own binding into ProtocolBinding. */
    @Override
    public boolean namesOwnBinding() {
        return true;
    }

    @Override
    public Requirements askable(Requirements requirements, IdpRole responder, String name) {
        return inEidasForm(requirements.translated(
                attribute -> Optional.of(attribute.source().orElse(attribute))
                        .filter(asked -> asked.eidasUri().isPresent() && responder.supports(asked)),
                name));
    }

    /** An eIDAS request is about one kind of person, asks for the whole minimum data set, and needs at least level low. */
    private static Requirements inEidasForm(Requirements requirements) {
        boolean legal = requirements.isAboutLegalPerson();
        requirements.required().stream()
                .filter(attribute -> !attribute.isNational() && attribute.isLegal() != legal)
                .findFirst()
                .ifPresent(other -> {
                    throw other.untranslatable("one eIDAS request cannot ask about a natural person and for");
                });
        Assurance asked = requirements.assurance();
        List<String> exactly = asked.exactly().stream()
                .map(uri ->
                        Level.ofUri(uri).map(level -> atLeastLow(level).uri()).orElse(uri))
                .distinct()
                .toList();
        return new Requirements(
                exactly.isEmpty() ? Assurance.atLeast(atLeastLow(asked.level())) : Assurance.oneOf(exactly),
                Stream.concat(Attribute.minimumDataSet(legal).stream(), requirements.required().stream())
                        .toList(),
                requirements.optional().stream()
                        .filter(attribute -> attribute.isNational() || attribute.isLegal() == legal)
                        .toList(),
                List.of());
    }

    private static Level atLeastLow(Level level) {
        return level.meets(Level.LOW) ? level : Level.LOW;
    }

    @Override
    public void writeRequest(Xml authnRequest, LoginRequest request) {
        // eIDAS wants no consumer URL in a request. The answer goes to the one in our metadata.
        authnRequest.dom().removeAttribute("AssertionConsumerServiceURL");
        authnRequest.dom().removeAttribute("ProtocolBinding");
        Service service = request.service();
        authnRequest.set("ProviderName", AuthnRequest.shortened(service.name()));
        Xml extensions = authnRequest.add(Ns.SAMLP, "Extensions").declare(Ns.EIDAS);
        extensions.add(Ns.EIDAS, "SPType", service.sector().key());
        Xml attributes = extensions.add(Ns.EIDAS, "RequestedAttributes");
        for (Attribute attribute : request.requirements().all()) {
            attributes
                    .add(Ns.EIDAS, "RequestedAttribute")
                    .set("Name", attribute.eidasUri().orElseThrow())
                    .set("FriendlyName", friendlyName(attribute))
                    .set("NameFormat", Profile.URI_NAME_FORMAT)
                    .set(
                            "isRequired",
                            String.valueOf(Attribute.minimumDataSet(attribute.isLegal())
                                    .contains(attribute)));
        }
        ServiceNames.write(extensions, service.names());
        AuthnRequest.askNameId(authnRequest, NameIds.PERSISTENT);
        AuthnRequest.askContext(authnRequest, request.requirements().assurance());
        if (service.requesterId() != null) {
            authnRequest.add(Ns.SAMLP, "Scoping").add(Ns.SAMLP, "RequesterID", service.requesterId());
        }
    }

    /** Older nodes mix the two kinds of person and ask for less than a minimum data set, so both are accepted. */
    @Override
    public LoginRequest readRequest(AuthnRequest request) {
        Xml authnRequest = request.xml();
        requireForm(authnRequest);
        List<SpRole.Requested> supported = requested(authnRequest).stream()
                .filter(one -> vocabulary
                        .named(one.name())
                        .flatMap(Attribute::eidasUri)
                        .isPresent())
                .toList();
        Requirements requirements = AuthnRequest.requirements(assurance(authnRequest), supported, vocabulary::named);
        return new LoginRequest(service(request), requirements.requiringSubject(), null);
    }

    public static void requireForm(Xml authnRequest) {
        if (!authnRequest.flag("ForceAuthn")) {
            throw invalid(
                    "ForceAuthn=\"true\"", authnRequest.attribute("ForceAuthn").orElse(null));
        }
        if (extension(authnRequest, "NodeCountry").isPresent()) {
            throw invalid("NodeCountry in metadata only", "one in the request");
        }
    }

    public static List<SpRole.Requested> requested(Xml authnRequest) {
        return authnRequest.inside(Ns.SAMLP, "Extensions", Ns.EIDAS, "RequestedAttributes").stream()
                .flatMap(list -> list.children(Ns.EIDAS, "RequestedAttribute").stream())
                .map(SpRole.Requested::in)
                .toList();
    }

    public static Optional<String> extension(Xml authnRequest, String name) {
        return authnRequest.child(Ns.SAMLP, "Extensions").flatMap(extensions -> extensions.childText(Ns.EIDAS, name));
    }

    public static Optional<String> requesterId(Xml authnRequest) {
        return authnRequest.inside(Ns.SAMLP, "Scoping", Ns.SAMLP, "RequesterID").stream()
                .map(Xml::text)
                .findFirst();
    }

    public static Assurance assurance(Xml authnRequest) {
        AuthnRequest.RequestedContext asked = AuthnRequest.contextIn(authnRequest)
                .filter(context -> !context.uris().isEmpty())
                .orElseThrow(() -> invalid("a RequestedAuthnContext", null));
        boolean notified = asked.uris().stream().allMatch(uri -> uri.startsWith(NOTIFIED));
        if (asked.uris().stream()
                .anyMatch(uri -> uri.startsWith(NOTIFIED) != Level.ofUri(uri).isPresent())) {
            throw invalid("eIDAS levels", asked.uris());
        }
        if (asked.comparison().equals("exact")) {
            return Assurance.oneOf(asked.uris());
        }
        if (!notified || !asked.comparison().equals("minimum")) {
            throw invalid(
                    notified ? "Comparison minimum or exact" : "Comparison exact with a non-notified level",
                    asked.comparison());
        }
        return Assurance.atLeast(Assurance.oneOf(asked.uris()).level());
    }

    private static Service service(AuthnRequest request) {
        Xml authnRequest = request.xml();
        Party requester = request.requester();
        List<String> types = Stream.concat(
                        extension(authnRequest, "SPType").stream(),
                        Stream.ofNullable(request.sp().spType()))
                .toList();
        if (types.size() != 1 || !types.get(0).matches("public|private")) {
            throw invalid("SPType public or private, in the request or in metadata but not both", types);
        }
        if (requester.kind() != PartyKind.PEER) {
            return requester.asService();
        }
        Sector sector = Sector.valueOf(types.get(0).toUpperCase(Locale.ROOT));
        Optional<String> requesterId = requesterId(authnRequest);
        if (sector == Sector.PRIVATE && requesterId.isEmpty()) {
            throw invalid("a RequesterID for a private service, as our metadata asks", null);
        }
        return new Service(
                requester.name(), request.providerName(), requester.country(), sector, requesterId.orElse(null));
    }

    private static Refusal invalid(String expected, @Nullable Object actual) {
        return new Refusal(ErrorCode.REQUEST_INVALID, expected, actual);
    }

    @Override
    public Dialect dialect(SpRole requester, ReplyTo replyTo) {
        return new Dialect(name(), EidasProfile::carried, Representation.WHOLE);
    }

    /** eIDAS has only whole dates and today's countries, and no day or country is ever made up. */
    private static Optional<String> carried(Attribute attribute, String value) {
        return Optional.of(value).filter(same -> switch (attribute.form()) {
            case DATE -> value.length() == 10;
            case COUNTRY_PAST_OR_PRESENT -> value.length() == 2;
            default ->
                attribute.eidasUri().isPresent()
                        && !EidasValues.encode(attribute, value).isEmpty();
        });
    }

    @Override
    public void writeIdentity(AssertionDraft draft, Identity identity) {
        draft.writeNameId();
        draft.writeLevel(identity);
        identity.attributes().forEach((attribute, values) -> {
            Xml element =
                    draft.addAttribute(attribute.eidasUri().orElseThrow()).set("FriendlyName", friendlyName(attribute));
            values.forEach(value -> writeValue(element, attribute, value, draft.requester()));
        });
    }

    @Override
    public Identity authenticationIn(Xml assertion, Assurance asked) {
        return Assertion.identityIn(assertion, Mapping.NONE, asked);
    }

    @Override
    public Map<Attribute, List<String>> attributesIn(Xml assertion, Requirements asked) {
        return Assertion.readFor(asked, Assertion.attributesOf(assertion), vocabulary::named, EidasValues::decode);
    }

    private static void writeValue(Xml element, Attribute attribute, String value, SpRole requester) {
        Xml written = element.add(
                Ns.SAML,
                "AttributeValue",
                EidasValues.encode(attribute, value, requester.capabilities().isEuNode()));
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
