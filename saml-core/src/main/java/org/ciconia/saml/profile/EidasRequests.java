package org.ciconia.saml.profile;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.ciconia.saml.metadata.SpRole;
import org.ciconia.saml.model.Assurance;
import org.ciconia.saml.model.Attribute;
import org.ciconia.saml.model.Level;
import org.ciconia.saml.model.LoginRequest;
import org.ciconia.saml.model.Need;
import org.ciconia.saml.model.Sector;
import org.ciconia.saml.model.Service;
import org.ciconia.saml.model.Vocabulary;
import org.ciconia.saml.party.Party;
import org.ciconia.saml.party.PartyKind;
import org.ciconia.saml.problem.Problem;
import org.ciconia.saml.problem.Refusal;
import org.ciconia.saml.xml.Ns;
import org.ciconia.saml.xml.Xml;
import org.jspecify.annotations.Nullable;

/** What makes an AuthnRequest an eIDAS request. */
public final class EidasRequests {
    private static final String NOTIFIED = "http://eidas.europa.eu/LoA/";

    private EidasRequests() {}

    static void write(Xml authnRequest, LoginRequest request) {
        // The answer goes to the consumer in our metadata, and eIDAS wants it left at that.
        authnRequest.dom().removeAttribute("AssertionConsumerServiceURL");
        authnRequest.dom().removeAttribute("ProtocolBinding");
        Service service = request.service();
        authnRequest.set("ProviderName", ProviderNames.cut(service.name()));
        Xml extensions = authnRequest.add(Ns.SAMLP, "Extensions").declare(Ns.EIDAS);
        extensions.add(Ns.EIDAS, "SPType", service.sector().key());
        Xml attributes = extensions.add(Ns.EIDAS, "RequestedAttributes");
        for (Attribute attribute : request.need().all()) {
            attributes
                    .add(Ns.EIDAS, "RequestedAttribute")
                    .set("Name", attribute.eidasUri().orElseThrow())
                    .set("FriendlyName", EidasProfile.friendlyName(attribute))
                    .set("NameFormat", Profile.URI_NAME_FORMAT)
                    .set(
                            "isRequired",
                            String.valueOf(EidasProfile.minimumDataSet(attribute.isLegal())
                                    .contains(attribute)));
        }
        NameIds.ask(authnRequest, NameIds.PERSISTENT);
        AuthnContexts.ask(authnRequest, request.need().assurance());
        if (service.requesterId() != null) {
            authnRequest.add(Ns.SAMLP, "Scoping").add(Ns.SAMLP, "RequesterID", service.requesterId());
        }
    }

    /** Older nodes mix the two kinds of person and ask for less than a minimum data set, so that is let pass. */
    static LoginRequest read(Xml authnRequest, Party requester, Vocabulary vocabulary) {
        requireForm(authnRequest);
        List<SpRole.Requested> supported = requested(authnRequest).stream()
                .filter(one -> vocabulary
                        .named(one.name())
                        .flatMap(Attribute::eidasUri)
                        .isPresent())
                .toList();
        Need need = RequestedAttributes.need(assurance(authnRequest), supported, vocabulary::named);
        return new LoginRequest(service(authnRequest, requester), need.requiringSubject(), null);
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
        AuthnContexts.Requested asked = AuthnContexts.requestedIn(authnRequest)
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

    private static Service service(Xml authnRequest, Party requester) {
        List<String> types = Stream.concat(
                        extension(authnRequest, "SPType").stream(),
                        Stream.ofNullable(requester.asSp().spType()))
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
                requester.name(),
                ProviderNames.in(authnRequest, requester),
                requester.country(),
                sector,
                requesterId.orElse(null));
    }

    private static Refusal invalid(String expected, @Nullable Object actual) {
        return new Refusal(Problem.REQUEST_INVALID, expected, actual);
    }
}
