package org.ciconia.saml.request;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.ciconia.identity.message.Message.Inbound;
import org.ciconia.identity.model.LoginRequest;
import org.ciconia.identity.model.LoginRequest.Demands;
import org.ciconia.identity.model.LoginRequest.NamedSubject;
import org.ciconia.identity.party.Parties;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.saml.binding.Freshness;
import org.ciconia.saml.binding.HttpBindings.Binding;
import org.ciconia.saml.binding.SamlMessage;
import org.ciconia.saml.metadata.Endpoints;
import org.ciconia.saml.metadata.Entity.SpRole;
import org.ciconia.saml.party.SamlParty;
import org.ciconia.saml.profile.AuthnRequest;
import org.ciconia.saml.profile.AuthnRequest.ReplyTo;
import org.ciconia.saml.profile.NameIds;
import org.ciconia.saml.profile.Profile;
import org.ciconia.saml.profile.ServiceNames;
import org.ciconia.saml.xml.SamlSchema;
import org.ciconia.saml.xml.Xml;
import org.ciconia.saml.xml.Xml.Ns;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The checks on an AuthnRequest, in their order. */
public record RequestValidator(Endpoints ours, Freshness freshness) {
    private static final Logger LOG = LoggerFactory.getLogger(RequestValidator.class);

    /**
     * A request from a known party that is meant for us and new. From here on, a refusal can be answered in SAML.
     *
     * @param content reads what is asked, and refuses by name what cannot be honoured
     */
    public record ValidRequest(Inbound message, ReplyTo replyTo, Supplier<LoginRequest> content) {}

    /** The caller must use up the request's ID, in the same transaction that stores the login. */
    public ValidRequest validate(SamlMessage message, Parties parties) {
        Xml xml = message.xml();
        String claimed = "";
        String sender = "";
        try {
            SamlMessage.requireKind(xml, Ns.SAMLP, "AuthnRequest");
            SamlParty party = SamlParty.of(parties.requester(SamlMessage.issuerOf(xml)));
            claimed = party.name();
            SpRole sp = party.asSp();
            freshness.times().requireCurrentMetadata(party.name(), sp.validUntil());
            if (message.isSigned() || !party.samlPolicy().allowUnsigned()) {
                message.verify(party.trustAsSp());
                sender = party.name();
            }
            message.requireDestination(ours.sso());
            freshness.times().requireRecent(xml);
            String consumerUrl = registeredConsumer(xml, sp);
            freshness.requireUnused(sp.entityId(), xml);
            // Real products send elements out of order, which harms nobody once the signature holds.
            SamlSchema.firstDeparture(xml)
                    .ifPresent(departure ->
                            LOG.warn("A request from {} departs from the schema: {}", party.name(), departure));

            AuthnRequest request = new AuthnRequest(xml, party, sp, nameIdFormat(xml, party));
            return new ValidRequest(
                    new Inbound(
                            "request",
                            party,
                            message.isSigned(),
                            sp.entityId(),
                            xml.requireAttribute("ID"),
                            message.sha256(),
                            freshness.singleUse(List.of(xml))),
                    request.replyTo(
                            consumerUrl, message.relayState(), party.profile().asksLevelAttribute(xml)),
                    // Anyone could write an unsigned request, so it may put no words on our pages.
                    () -> read(request, party.profile())
                            .withServiceNames(message.isSigned() ? ServiceNames.in(xml) : Map.of()));
        } catch (RuntimeException e) {
            throw Refusal.of(e).about("", sender, message.sha256()).concerning(claimed);
        }
    }

    private LoginRequest read(AuthnRequest request, Profile profile) {
        Xml xml = request.xml();
        refusePassive(xml);
        requireAnswerByPost(xml, request.sp(), profile);
        requireHonourableNameIdPolicy(request);
        xml.child(Ns.SAML, "Subject").ifPresent(RequestValidator::requireReadableSubject);
        xml.child(Ns.SAML, "Conditions")
                .ifPresent(all -> all.children().forEach(one -> requireHonourable(one, request.sp())));
        Demands demands = demandsIn(xml);
        LoginRequest read = profile.readRequest(request).withDemands(demands);
        return demands.subject() == null
                ? read
                : read.withRequirements(read.requirements().requiringSubject());
    }

    private Demands demandsIn(Xml request) {
        Optional<Xml> scoping = request.child(Ns.SAMLP, "Scoping");
        List<String> idps = scoping.stream()
                .flatMap(found -> found.inside(Ns.SAMLP, "IDPList", Ns.SAMLP, "IDPEntry").stream())
                .map(entry -> entry.requireAttribute("ProviderID"))
                .toList();
        return new Demands(
                request.flag("ForceAuthn") ? freshness.times().clock().instant() : null,
                scoping.flatMap(found -> found.count("ProxyCount")).orElse(null),
                // Some products name us in their IDPList, which says nothing about whom we ask.
                idps.contains(ours.idpEntityId()) ? List.of() : idps,
                request.child(Ns.SAML, "Subject")
                        .flatMap(subject -> subject.childText(Ns.SAML, "NameID"))
                        .map(name -> NamedSubject.of(request.requireAttribute("ID"), name))
                        .orElse(null));
    }

    /** A request for a registered consumer with another binding gets the default consumer, where its refusal can be sent. */
    private static String registeredConsumer(Xml request, SpRole sp) {
        return consumerAmong(sp.consumers(), request)
                .or(() -> consumerAmong(sp.otherConsumers(), request)
                        .map(other -> sp.consumers().get(0)))
                .map(SpRole.Consumer::url)
                .orElseThrow(() -> new Refusal(
                        ErrorCode.CONSUMER_URL_UNKNOWN,
                        "one of " + sp.consumers(),
                        request.attribute("AssertionConsumerServiceURL")
                                .or(() -> request.attribute("AssertionConsumerServiceIndex"))
                                .orElse(null)));
    }

    /** The first consumer that fits both the request's URL and its index. */
    private static Optional<SpRole.Consumer> consumerAmong(List<SpRole.Consumer> consumers, Xml request) {
        Optional<String> url = request.attribute("AssertionConsumerServiceURL");
        Optional<String> index = SpRole.indexIn(request, "AssertionConsumerServiceIndex");
        return consumers.stream()
                .filter(consumer -> url.map(consumer.url()::equals).orElse(true))
                .filter(consumer -> index.map(consumer.index()::equals).orElse(true))
                .findFirst();
    }

    private static String nameIdFormat(Xml request, SamlParty requester) {
        return Optional.ofNullable(requester.samlPolicy().nameIdFormat())
                .or(() -> AuthnRequest.nameIdPolicy(request, "Format"))
                .orElse(requester.profile().usualNameIdFormat());
    }

    private static void refusePassive(Xml request) {
        if (request.flag("IsPassive")) {
            throw new Refusal(ErrorCode.PASSIVE_UNSUPPORTED, "a login that may show pages", "IsPassive");
        }
    }

    private static void requireAnswerByPost(Xml request, SpRole sp, Profile profile) {
        String binding = request.attribute("ProtocolBinding")
                .filter(uri -> !uri.isEmpty())
                .orElse(Binding.POST.uri());
        if (!(profile.namesOwnBinding() && binding.equals(Binding.REDIRECT.uri()))) {
            Refusal.unlessEqual(ErrorCode.BINDING_UNSUPPORTED, Binding.POST.uri(), binding);
        }
        if (consumerAmong(sp.consumers(), request).isEmpty()) {
            throw new Refusal(
                    ErrorCode.BINDING_UNSUPPORTED, "a consumer that takes HTTP-POST", "one with another binding");
        }
    }

    /** An e-mail address is never the NameID, because any country's IdP could then name the holder of any account. */
    private static void requireHonourableNameIdPolicy(AuthnRequest request) {
        if (!NameIds.FORMATS.contains(request.nameIdFormat())) {
            throw new Refusal(
                    ErrorCode.NAME_ID_POLICY_UNSUPPORTED,
                    "a NameIDPolicy with one of " + NameIds.FORMATS + ", or name-id-format in the service's settings",
                    request.nameIdFormat());
        }
        String own = request.sp().entityId();
        String qualifier =
                AuthnRequest.nameIdPolicy(request.xml(), "SPNameQualifier").orElse(own);
        if (!qualifier.equals(own)) {
            throw new Refusal(
                    ErrorCode.NAME_ID_POLICY_UNSUPPORTED, "the requester's own entityID as SPNameQualifier", qualifier);
        }
    }

    private static void requireReadableSubject(Xml subject) {
        for (Xml part : subject.children()) {
            if (!part.is(Ns.SAML, "NameID")) {
                throw new Refusal(ErrorCode.REQUEST_UNSUPPORTED, "only a NameID in the request's Subject", part.name());
            }
            String format = part.attribute("Format").orElse(NameIds.PERSISTENT);
            if (!NameIds.FORMATS.contains(format) || format.equals(NameIds.TRANSIENT)) {
                throw new Refusal(
                        ErrorCode.REQUEST_UNSUPPORTED,
                        "a Subject named by the lasting identifier that we gave",
                        "a NameID in the format " + format);
            }
        }
    }

    /** SAML lets us set an assertion's times ourselves. Its audience is always the requester alone. */
    private static void requireHonourable(Xml condition, SpRole sp) {
        boolean ownAudience = condition.is(Ns.SAML, "AudienceRestriction")
                && condition.children().stream().map(Xml::text).allMatch(sp.entityId()::equals);
        if (!ownAudience && !condition.is(Ns.SAML, "OneTimeUse")) {
            throw new Refusal(
                    ErrorCode.REQUEST_UNSUPPORTED,
                    "as Conditions only OneTimeUse, or the requester as the audience",
                    "another " + condition.name());
        }
    }
}
