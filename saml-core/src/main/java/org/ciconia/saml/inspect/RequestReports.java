package org.ciconia.saml.inspect;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.ciconia.identity.model.Attribute;
import org.ciconia.identity.model.Level;
import org.ciconia.identity.model.Vocabulary;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.saml.binding.Freshness.Times;
import org.ciconia.saml.binding.SamlMessage;
import org.ciconia.saml.metadata.Entity.SpRole;
import org.ciconia.saml.profile.AuthnRequest;
import org.ciconia.saml.profile.EidasProfile;
import org.ciconia.saml.profile.Profile;
import org.ciconia.saml.profile.StorkRequests;
import org.ciconia.saml.xml.SamlSchema;
import org.ciconia.saml.xml.Xml;
import org.ciconia.saml.xml.Xml.Ns;

/** Explains a request. */
record RequestReports(Findings findings, Signatures signatures, Times times) {
    Report.Request request(SamlMessage inbound) {
        Xml request = inbound.xml();
        String profile = ProfileGuess.of(List.of(request));
        List<SpRole.Requested> requested = Stream.concat(
                        StorkRequests.requested(request).stream(), EidasProfile.requested(request).stream())
                .toList();
        Optional<AuthnRequest.RequestedContext> contexts =
                Optional.ofNullable(findings.read(() -> AuthnRequest.contextIn(request)));
        Report.Signature signature =
                signatures.on(inbound, Profile.named(profile).suite());
        if (signature == null) {
            findings.error(
                    ErrorCode.SIGNATURE_MISSING,
                    "The request is not signed. In a redirect, the signature stands in the rest of the URL.");
        }
        findings.check(() -> times.requireRecent(request));
        SamlSchema.firstDeparture(request)
                .ifPresent(departure -> findings.warning(
                        ErrorCode.SCHEMA_INVALID.code(), "It departs from the schema: " + departure + "."));
        if (profile.equals("eidas")) {
            checkEidas(request, requested);
        } else if (profile.equals("stork")) {
            findings.check(() -> StorkRequests.requirements(request, Vocabulary.STANDARD));
        }
        return new Report.Request(
                "request",
                profile,
                request.attribute("ID").orElse(null),
                findings.read(() -> request.childText(Ns.SAML, "Issuer")),
                request.attribute("Destination").orElse(null),
                findings.read(() -> request.time("IssueInstant")),
                request.attribute("AssertionConsumerServiceURL").orElse(null),
                inbound.relayState(),
                findings.read(() -> StorkRequests.qaa(request)
                        .flatMap(Level::ofQaa)
                        .map(Level::key)
                        .or(() -> contexts.flatMap(RequestReports::lowest))),
                contexts.map(AuthnRequest.RequestedContext::comparison).orElse(null),
                contexts.map(AuthnRequest.RequestedContext::uris).orElse(List.of()),
                service(request),
                findings.read(() -> StorkRequests.routing(request)
                        .flatMap(block -> block.childText(Ns.STORKP, "CitizenCountryCode"))),
                requested.stream().map(Report.Value::of).toList(),
                signature,
                findings.all());
    }

    private static Optional<String> lowest(AuthnRequest.RequestedContext asked) {
        return asked.uris().stream()
                .flatMap(uri -> Level.ofUri(uri).stream())
                .min(Comparator.naturalOrder())
                .map(Level::key)
                .or(() -> asked.uris().stream().findFirst());
    }

    private Report.Provider service(Xml request) {
        return new Report.Provider(
                request.attribute("ProviderName").orElse(null),
                findings.read(() -> StorkRequests.routing(request)
                        .flatMap(block -> block.child(Ns.STORKP, "SPInformation"))
                        .flatMap(sp -> sp.childText(Ns.STORKP, "SPID"))),
                findings.read(() -> request.child(Ns.SAMLP, "Extensions")
                        .flatMap(extensions -> extensions.childText(Ns.STORK, "spCountry"))),
                findings.read(() -> EidasProfile.extension(request, "SPType")),
                findings.read(() -> EidasProfile.requesterId(request).or(() -> nationalRequesterId(request))));
    }

    /** Some countries put it among the extensions, under a namespace of their own. */
    private static Optional<String> nationalRequesterId(Xml request) {
        return request.children(Ns.SAMLP, "Extensions").stream()
                .flatMap(extensions -> extensions.children().stream())
                .filter(child -> child.name().equals("RequesterID"))
                .map(Xml::text)
                .findFirst();
    }

    private void checkEidas(Xml request, List<SpRole.Requested> requested) {
        findings.check(() -> EidasProfile.requireForm(request));
        findings.check(() -> EidasProfile.assurance(request));
        List<Attribute> known = requested.stream()
                .flatMap(one -> Attribute.named(one.name()).stream())
                .toList();
        requested.stream()
                .filter(one -> Attribute.named(one.name()).isEmpty())
                .forEach(one -> findings.warning(
                        ErrorCode.ATTRIBUTE_UNKNOWN.code(), one.name() + " is unknown, and will be ignored."));
        List<Boolean> kinds = known.stream().map(Attribute::isLegal).distinct().toList();
        if (kinds.size() > 1) {
            findings.warning(
                    "persons-mixed", "It asks about a natural and a legal person at once, which eIDAS 1.4 forbids.");
        }
        List<Attribute> required = requested.stream()
                .filter(SpRole.Requested::required)
                .flatMap(one -> Attribute.named(one.name()).stream())
                .toList();
        if (kinds.stream().noneMatch(legal -> required.containsAll(Attribute.minimumDataSet(legal)))) {
            findings.warning("minimum-data-set", "It does not require a whole minimum data set, as eIDAS 1.4 demands.");
        }
    }
}
