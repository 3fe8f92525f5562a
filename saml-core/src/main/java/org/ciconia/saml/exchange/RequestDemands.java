package org.ciconia.saml.exchange;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.ciconia.saml.binding.Binding;
import org.ciconia.saml.metadata.SpRole;
import org.ciconia.saml.model.Demands;
import org.ciconia.saml.party.Party;
import org.ciconia.saml.problem.Problem;
import org.ciconia.saml.problem.Refusal;
import org.ciconia.saml.profile.EidasProfile;
import org.ciconia.saml.profile.NameIds;
import org.ciconia.saml.xml.Ns;
import org.ciconia.saml.xml.Xml;

/** Reads what an AuthnRequest demands in any profile, and refuses by name what cannot be honoured. */
record RequestDemands(Xml request, Party requester) {
    /** @param ourEntityId a product may name us in its IDPList, which says nothing about whom we ask */
    Demands read(Instant now, String ourEntityId) {
        refusePassive();
        requireAnswerByPost();
        NameIds.requireHonourablePolicy(request, requester);
        request.child(Ns.SAML, "Subject").ifPresent(RequestDemands::requireReadableSubject);
        request.child(Ns.SAML, "Conditions")
                .ifPresent(conditions -> conditions.children().forEach(this::requireHonourable));
        Optional<Xml> scoping = request.child(Ns.SAMLP, "Scoping");
        List<String> idps = scoping.stream()
                .flatMap(found -> found.inside(Ns.SAMLP, "IDPList", Ns.SAMLP, "IDPEntry").stream())
                .map(entry -> entry.requireAttribute("ProviderID"))
                .toList();
        return new Demands(
                request.flag("ForceAuthn") ? now : null,
                scoping.flatMap(found -> found.count("ProxyCount")).orElse(null),
                idps.contains(ourEntityId) ? List.of() : idps);
    }

    /** The consumers that the request's URL and index both fit. */
    Optional<SpRole.Consumer> consumerAmong(List<SpRole.Consumer> consumers) {
        Optional<String> url = request.attribute("AssertionConsumerServiceURL");
        Optional<String> index = SpRole.indexIn(request, "AssertionConsumerServiceIndex");
        return consumers.stream()
                .filter(consumer -> url.map(consumer.url()::equals).orElse(true))
                .filter(consumer -> index.map(consumer.index()::equals).orElse(true))
                .findFirst();
    }

    private void refusePassive() {
        if (request.flag("IsPassive")) {
            throw new Refusal(Problem.PASSIVE_UNSUPPORTED, "a login that may show pages", "IsPassive");
        }
    }

    private void requireAnswerByPost() {
        String binding = request.attribute("ProtocolBinding")
                .filter(uri -> !uri.isEmpty())
                .orElse(Binding.POST.uri());
        // The EU's node names here the binding by which its own request travels.
        boolean ofTheRequest = requester.profile() instanceof EidasProfile && binding.equals(Binding.REDIRECT.uri());
        if (!ofTheRequest) {
            Refusal.unlessEqual(Problem.BINDING_UNSUPPORTED, Binding.POST.uri(), binding);
        }
        if (consumerAmong(requester.asSp().consumers()).isEmpty()) {
            throw new Refusal(
                    Problem.BINDING_UNSUPPORTED, "a consumer that takes HTTP-POST", "one with another binding");
        }
    }

    private static void requireReadableSubject(Xml subject) {
        for (Xml part : subject.children()) {
            if (!part.is(Ns.SAML, "NameID")) {
                throw new Refusal(Problem.REQUEST_UNSUPPORTED, "only a NameID in the request's Subject", part.name());
            }
            String format = part.attribute("Format").orElse(NameIds.PERSISTENT);
            if (!NameIds.FORMATS.contains(format) || format.equals(NameIds.TRANSIENT)) {
                throw new Refusal(
                        Problem.REQUEST_UNSUPPORTED,
                        "a Subject named by the lasting identifier that we gave",
                        "a NameID in the format " + format);
            }
        }
    }

    /** SAML lets us set an assertion's times ourselves. Its audience is always the requester alone. */
    private void requireHonourable(Xml condition) {
        boolean ownAudience = condition.is(Ns.SAML, "AudienceRestriction")
                && condition.children().stream()
                        .map(Xml::text)
                        .allMatch(requester.asSp().entityId()::equals);
        if (!ownAudience && !condition.is(Ns.SAML, "OneTimeUse")) {
            throw new Refusal(
                    Problem.REQUEST_UNSUPPORTED,
                    "as Conditions only OneTimeUse, or the requester as the audience",
                    "another " + condition.name());
        }
    }
}
