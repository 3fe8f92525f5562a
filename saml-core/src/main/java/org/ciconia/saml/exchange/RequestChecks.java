package org.ciconia.saml.exchange;

import java.util.Optional;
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
        if (!party.policy().allowUnsigned()) {
            inbound.verify(party.trustAsSp());
        }
        warnOfSchemaDeparture(request, party);
        Messages.requireDestination(request, ours.sso());
        freshness.times().requireRecent(request);
        String consumerUrl = registeredConsumer(request, party.asSp());
        freshness.requireFirstUse(party.asSp().entityId(), request);

        boolean levelAttribute = party.profile().asksLevelAttribute(request);
        ReplyTo replyTo = new ReplyTo(
                party.name(),
                request.requireAttribute("ID"),
                consumerUrl,
                inbound.relayState(),
                levelAttribute,
                NameIds.formatAskedIn(request));
        return new VerifiedRequest(party, replyTo, request);
    }

    /** Real products send elements out of order, which harms nobody once the signature holds. */
    private static void warnOfSchemaDeparture(Xml request, Party party) {
        SamlSchema.firstDeparture(request)
                .ifPresent(departure ->
                        LOG.warn("A request from {} departs from the schema: {}", party.name(), departure));
    }

    private static String registeredConsumer(Xml request, SpRole sp) {
        Optional<String> url = request.attribute("AssertionConsumerServiceURL");
        Optional<String> index = request.attribute("AssertionConsumerServiceIndex");
        return sp.consumers().stream()
                .filter(consumer -> url.map(consumer.url()::equals).orElse(true))
                .filter(consumer -> index.map(consumer.index()::equals).orElse(true))
                .map(SpRole.Consumer::url)
                .findFirst()
                .orElseThrow(() -> new Refusal(
                        Problem.CONSUMER_URL_UNKNOWN,
                        "one of " + sp.consumers(),
                        url.or(() -> index).orElse(null)));
    }
}
