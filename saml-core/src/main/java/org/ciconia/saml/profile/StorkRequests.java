package org.ciconia.saml.profile;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.ciconia.identity.model.Attribute;
import org.ciconia.identity.model.Country;
import org.ciconia.identity.model.Level;
import org.ciconia.identity.model.Level.Assurance;
import org.ciconia.identity.model.LoginRequest;
import org.ciconia.identity.model.LoginRequest.Requirements;
import org.ciconia.identity.model.LoginRequest.Service;
import org.ciconia.identity.model.Vocabulary;
import org.ciconia.identity.party.Party;
import org.ciconia.identity.party.PartyKind;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.saml.metadata.Entity.SpRole;
import org.ciconia.saml.xml.Xml;
import org.ciconia.saml.xml.Xml.Ns;

/** The extensions that make an AuthnRequest a STORK request. */
public final class StorkRequests {
    private static final String LEVEL = "QualityAuthenticationAssuranceLevel";
    private static final int LONGEST_SP_ID = 20;

    private StorkRequests() {}

    static void write(Xml authnRequest, LoginRequest request) {
        Service service = request.service();
        Requirements requirements = request.requirements();
        authnRequest.set("ProviderName", AuthnRequest.shortened(service.name()));
        Xml extensions =
                authnRequest.add(Ns.SAMLP, "Extensions").declare(Ns.STORK).declare(Ns.STORKP);
        extensions.add(Ns.STORK, LEVEL, String.valueOf(requirements.level().qaa()));
        extensions.add(Ns.STORK, "spCountry", service.country().isoCode());
        Xml attributes = extensions.add(Ns.STORKP, "RequestedAttributes");
        for (Attribute attribute : requirements.all()) {
            Xml requested = addRequested(
                    attributes,
                    attribute.storkUri().orElseThrow(),
                    requirements.required().contains(attribute));
            if (attribute.equals(Attribute.AGE_OVER)) {
                requirements.ageLimits().forEach(age -> requested.add(Ns.STORK, "AttributeValue", age.toString()));
            }
        }
        addRequested(attributes, StorkProfile.LEVEL_ATTRIBUTE, false);

        Xml routing =
                extensions.add(Ns.STORKP, "AuthenticationAttributes").add(Ns.STORKP, "VIDPAuthenticationAttributes");
        Country citizenCountry = request.citizenCountry();
        if (citizenCountry != null) {
            routing.add(Ns.STORKP, "CitizenCountryCode", citizenCountry.isoCode());
        }
        String id = service.id().toUpperCase(Locale.ROOT);
        routing.add(Ns.STORKP, "SPInformation")
                .add(Ns.STORKP, "SPID", id.substring(0, Math.min(id.length(), LONGEST_SP_ID)));
        ServiceNames.write(extensions, service.names());
    }

    /** The service's country is always the registered one: it decides which identifier the requester gets. */
    static LoginRequest read(AuthnRequest request, Vocabulary vocabulary) {
        Xml authnRequest = request.xml();
        Party requester = request.requester();
        Service service = requester.kind() == PartyKind.PEER
                ? new Service(requester.name(), request.providerName(), requester.country())
                : requester.asService();
        return new LoginRequest(
                service,
                requirements(authnRequest, vocabulary),
                routing(authnRequest)
                        .flatMap(block -> block.childText(Ns.STORKP, "CitizenCountryCode"))
                        .map(Country::of)
                        .orElse(null));
    }

    public static Requirements requirements(Xml authnRequest, Vocabulary vocabulary) {
        String qaa = qaa(authnRequest).orElse("none");
        Level level =
                Level.ofQaa(qaa).orElseThrow(() -> new Refusal(ErrorCode.REQUEST_INVALID, LEVEL + " of 1 to 4", qaa));
        List<SpRole.Requested> attributes = requested(authnRequest).stream()
                .filter(one -> !StorkProfile.isLevel(one.name()))
                .toList();
        return AuthnRequest.requirements(
                Assurance.atLeast(level),
                attributes,
                name -> vocabulary
                        .named(name)
                        .filter(attribute -> attribute.storkUri().isPresent()));
    }

    public static Optional<String> qaa(Xml authnRequest) {
        return authnRequest.child(Ns.SAMLP, "Extensions").flatMap(extensions -> extensions.childText(Ns.STORK, LEVEL));
    }

    public static Optional<Xml> routing(Xml authnRequest) {
        return authnRequest
                .child(Ns.SAMLP, "Extensions")
                .flatMap(extensions -> extensions.child(Ns.STORKP, "AuthenticationAttributes"))
                .flatMap(block -> block.child(Ns.STORKP, "VIDPAuthenticationAttributes"));
    }

    public static List<SpRole.Requested> requested(Xml authnRequest) {
        return authnRequest.inside(Ns.SAMLP, "Extensions", Ns.STORKP, "RequestedAttributes").stream()
                .flatMap(list -> list.children(Ns.STORK, "RequestedAttribute").stream())
                .map(SpRole.Requested::in)
                .toList();
    }

    private static Xml addRequested(Xml list, String name, boolean required) {
        return list.add(Ns.STORK, "RequestedAttribute")
                .set("Name", name)
                .set("NameFormat", Profile.URI_NAME_FORMAT)
                .set("isRequired", String.valueOf(required));
    }
}
