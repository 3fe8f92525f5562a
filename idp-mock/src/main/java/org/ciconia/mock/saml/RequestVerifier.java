package org.ciconia.mock.saml;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import org.ciconia.identity.message.ReplayCache;
import org.ciconia.identity.model.Limits;
import org.ciconia.identity.party.Parties;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.saml.metadata.Entity.SpRole;
import org.ciconia.saml.party.SamlParty;
import org.opensaml.saml.saml2.core.AuthnRequest;

/**
 * Everything that a request must pass before it gets any SAML answer.
 *
 * @param sso the URL at which this IdP takes requests
 */
public record RequestVerifier(String sso, Clock clock, Limits limits, ReplayCache seen) {
    public ReplyTo verify(Received received, Parties parties) {
        AuthnRequest request = received.request();
        SamlParty party =
                SamlParty.of(parties.requester(received.claimedIssuer().orElse("no Issuer")));
        requireCurrentMetadata(party);
        if (!party.samlPolicy().allowUnsigned()) {
            RequestSignatures.verify(received, party.trustAsSp());
        }
        // Only a signed request must name its destination.
        if (!party.samlPolicy().allowUnsigned() || request.getDestination() != null) {
            Refusal.unlessEqual(ErrorCode.DESTINATION_WRONG, sso, request.getDestination());
        }
        requireRecent(request.getIssueInstant());
        String consumerUrl = registeredConsumer(request, party.asSp());
        requireFirstUse(request, party.asSp());
        return new ReplyTo(party.name(), request.getID(), consumerUrl, received.relayState());
    }

    private void requireCurrentMetadata(SamlParty party) {
        Instant end = party.asSp().validUntil();
        if (end != null && clock.instant().isAfter(end)) {
            throw new Refusal(
                    ErrorCode.METADATA_EXPIRED,
                    "current metadata of " + party.name(),
                    "some that was valid until " + end);
        }
    }

    private void requireRecent(Instant issued) {
        Duration age = Duration.between(issued, clock.instant());
        if (age.negated().compareTo(limits.clockSkew()) > 0) {
            throw new Refusal(
                    ErrorCode.MESSAGE_FROM_FUTURE,
                    "IssueInstant at most " + limits.clockSkew().toSeconds() + " s ahead of our clock",
                    age.negated().toSeconds() + " s ahead");
        }
        if (age.compareTo(oldest()) >= 0) {
            throw new Refusal(
                    ErrorCode.MESSAGE_EXPIRED,
                    "IssueInstant less than " + oldest().toSeconds() + " s ago",
                    age.toSeconds() + " s ago");
        }
    }

    private static String registeredConsumer(AuthnRequest request, SpRole sp) {
        String url = request.getAssertionConsumerServiceURL();
        Integer index = request.getAssertionConsumerServiceIndex();
        return sp.consumers().stream()
                .filter(consumer -> url == null || url.equals(consumer.url()))
                .filter(consumer -> index == null || consumer.index().matches("\\+?0*" + index))
                .map(SpRole.Consumer::url)
                .findFirst()
                .orElseThrow(() -> new Refusal(
                        ErrorCode.CONSUMER_URL_UNKNOWN, "one of " + sp.consumers(), url == null ? index : url));
    }

    /** The ID is kept until the request would be refused for its age. */
    private void requireFirstUse(AuthnRequest request, SpRole sp) {
        if (!seen.add(sp.entityId(), request.getID(), request.getIssueInstant().plus(oldest()))) {
            throw new Refusal(ErrorCode.MESSAGE_REPLAYED, "a new AuthnRequest", request.getID() + " again");
        }
    }

    private Duration oldest() {
        return limits.messageLifetime().plus(limits.clockSkew());
    }
}
