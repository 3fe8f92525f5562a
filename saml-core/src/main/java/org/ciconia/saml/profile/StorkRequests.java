package org.ciconia.saml.profile;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.ciconia.saml.metadata.SpRole;
import org.ciconia.saml.model.Attribute;
import org.ciconia.saml.model.Country;
import org.ciconia.saml.model.Level;
import org.ciconia.saml.model.LoginRequest;
import org.ciconia.saml.model.Service;
import org.ciconia.saml.party.Party;
import org.ciconia.saml.party.PartyKind;
import org.ciconia.saml.problem.Problem;
import org.ciconia.saml.problem.Refusal;
import org.ciconia.saml.xml.Ns;
import org.ciconia.saml.xml.Xml;

/** The extensions that make an AuthnRequest a STORK request. */
final class StorkRequests {
    private static final String LEVEL = "QualityAuthenticationAssuranceLevel";
    private static final int LONGEST_PROVIDER_NAME = 128;
    private static final int LONGEST_SP_ID = 20;

    private StorkRequests() {}

    static void write(Xml authnRequest, LoginRequest request) {
        Service service = request.service();
        authnRequest.set("ProviderName", cut(service.name(), LONGEST_PROVIDER_NAME));
        Xml extensions =
                authnRequest.add(Ns.SAMLP, "Extensions").declare(Ns.STORK).declare(Ns.STORKP);
        extensions.add(Ns.STORK, LEVEL, String.valueOf(request.need().level().qaa()));
        extensions.add(Ns.STORK, "spCountry", service.country().isoCode());

        Xml attributes = extensions.add(Ns.STORKP, "RequestedAttributes");
        request.need().required().forEach(attribute -> addRequested(attributes, attribute.storkUri(), true));
        request.need().optional().forEach(attribute -> addRequested(attributes, attribute.storkUri(), false));
        addRequested(attributes, StorkProfile.LEVEL_ATTRIBUTE, false);

        Xml routing =
                extensions.add(Ns.STORKP, "AuthenticationAttributes").add(Ns.STORKP, "VIDPAuthenticationAttributes");
        Country citizenCountry = request.citizenCountry();
        if (citizenCountry != null) {
            routing.add(Ns.STORKP, "CitizenCountryCode", citizenCountry.isoCode());
        }
        routing.add(Ns.STORKP, "SPInformation")
                .add(Ns.STORKP, "SPID", cut(service.id().toUpperCase(Locale.ROOT), LONGEST_SP_ID));
    }

    static LoginRequest read(Xml authnRequest, Party requester) {
        Optional<Xml> extensions = authnRequest.child(Ns.SAMLP, "Extensions");
        String qaa = extensions.flatMap(e -> e.childText(Ns.STORK, LEVEL)).orElse("none");
        Level level =
                Level.ofQaa(qaa).orElseThrow(() -> new Refusal(Problem.REQUEST_INVALID, LEVEL + " of 1 to 4", qaa));
        List<SpRole.Requested> attributes =
                requested(authnRequest).stream().filter(r -> !isLevel(r)).toList();
        Optional<Xml> routing = extensions
                .flatMap(e -> e.child(Ns.STORKP, "AuthenticationAttributes"))
                .flatMap(e -> e.child(Ns.STORKP, "VIDPAuthenticationAttributes"));
        return new LoginRequest(
                service(authnRequest, requester),
                AttributeValues.need(level, attributes, Attribute::storkUri),
                routing.flatMap(e -> e.childText(Ns.STORKP, "CitizenCountryCode"))
                        .map(Country::of)
                        .orElse(null));
    }

    /**
     * Only a peer, which relays for others, is believed about the service's name. The country is always the registered
     * one: it decides which identifier the requester gets.
     */
    private static Service service(Xml authnRequest, Party requester) {
        String name = authnRequest
                .attribute("ProviderName")
                .filter(claimed -> requester.kind() == PartyKind.PEER && !claimed.isEmpty())
                .orElse(requester.displayName());
        return new Service(requester.name(), cut(name, LONGEST_PROVIDER_NAME), requester.country());
    }

    static List<SpRole.Requested> requested(Xml authnRequest) {
        return authnRequest
                .child(Ns.SAMLP, "Extensions")
                .flatMap(e -> e.child(Ns.STORKP, "RequestedAttributes"))
                .stream()
                .flatMap(list -> list.children(Ns.STORK, "RequestedAttribute").stream())
                .map(attribute ->
                        new SpRole.Requested(attribute.requireAttribute("Name"), attribute.flag("isRequired")))
                .toList();
    }

    static boolean isLevel(SpRole.Requested attribute) {
        return attribute.name().equalsIgnoreCase(StorkProfile.LEVEL_ATTRIBUTE);
    }

    private static void addRequested(Xml list, String name, boolean required) {
        list.add(Ns.STORK, "RequestedAttribute")
                .set("Name", name)
                .set("NameFormat", Profile.URI_NAME_FORMAT)
                .set("isRequired", String.valueOf(required));
    }

    private static String cut(String text, int characters) {
        return text.substring(
                0, text.offsetByCodePoints(0, Math.min(characters, text.codePointCount(0, text.length()))));
    }
}
