package org.ciconia.saml.exchange;

import org.ciconia.saml.binding.Inbound;
import org.ciconia.saml.metadata.Endpoints;
import org.ciconia.saml.metadata.SpRole;
import org.ciconia.saml.party.Parties;
import org.ciconia.saml.party.Party;
import org.ciconia.saml.problem.Problem;
import org.ciconia.saml.problem.Refusal;
import org.ciconia.saml.profile.NameIds;
import org.ciconia.saml.xml.Ns;
import org.ciconia.saml.xml.SamlSchema;
import org.ciconia.saml.xml.Xml;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Everything a request must pass before it gets any SAML answer. */
public record RequestChecks(Endpoints ours, Freshness freshness) {
    private static final Logger LOG = LoggerFactory.getLogger(RequestChecks.class);

    public VerifiedRequest verify(Inbound inbound, Parties parties) {
        Xml request = inbound.message();
        Messages.requireKind(request, Ns.SAMLP, "AuthnRequest");
        Party party = parties.requester(Messages.issuer(request));
        freshness.times().requireCurrentMetadata(party.name(), party.asSp().validUntil());
        boolean signed = inbound.isSigned();
        if (signed || !party.policy().allowUnsigned()) {
            inbound.verify(party.trustAsSp());
        }
        return signed
                ? Refusal.knowingSender(party.name(), () -> verifyContent(inbound, party, true))
                : verifyContent(inbound, party, false);
    }

    private VerifiedRequest verifyContent(Inbound inbound, Party party, boolean signed) {
        Xml request = inbound.message();
        Messages.requireDestination(request, ours.sso(), signed);
        freshness.times().requireRecent(request);
        RequestDemands demands = new RequestDemands(request, party);
        String consumerUrl = registeredConsumer(demands);
        freshness.requireFirstUse(party.asSp().entityId(), request);

        warnOfSchemaDeparture(request, party);
        boolean levelAttribute = party.profile().asksLevelAttribute(request);
        ReplyTo replyTo = new ReplyTo(
                party.name(),
                request.requireAttribute("ID"),
                consumerUrl,
                inbound.relayState(),
                levelAttribute,
                NameIds.formatFor(request, party),
                AnswerShape.of(request));
        return new VerifiedRequest(
                party, replyTo, request, () -> demands.read(freshness.clock().instant(), ours.idpEntityId()));
    }

    /** Real products send elements out of order, which harms nobody once the signature holds. */
    private static void warnOfSchemaDeparture(Xml request, Party party) {
        SamlSchema.firstDeparture(request)
                .ifPresent(departure ->
                        LOG.warn("A request from {} departs from the schema: {}", party.name(), departure));
    }

    /** A request for a registered consumer with another binding is refused by name, at the default consumer. */
    private static String registeredConsumer(RequestDemands demands) {
        SpRole sp = demands.requester().asSp();
        Xml request = demands.request();
        return demands.consumerAmong(sp.consumers())
                .or(() -> demands.consumerAmong(sp.otherConsumers())
                        .map(other -> sp.consumers().get(0)))
                .map(SpRole.Consumer::url)
                .orElseThrow(() -> new Refusal(
                        Problem.CONSUMER_URL_UNKNOWN,
                        "one of " + sp.consumers(),
                        request.attribute("AssertionConsumerServiceURL")
                                .or(() -> request.attribute("AssertionConsumerServiceIndex"))
                                .orElse(null)));
    }
}
