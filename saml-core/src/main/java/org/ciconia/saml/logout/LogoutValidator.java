package org.ciconia.saml.logout;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.ciconia.identity.crypto.SignatureAlgorithm.Trust;
import org.ciconia.identity.message.Message.Inbound;
import org.ciconia.identity.party.Parties;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.saml.binding.Freshness;
import org.ciconia.saml.binding.SamlMessage;
import org.ciconia.saml.metadata.Endpoints;
import org.ciconia.saml.party.SamlParty;
import org.ciconia.saml.profile.Status;
import org.ciconia.saml.xml.Xml;
import org.ciconia.saml.xml.Xml.Ns;
import org.jspecify.annotations.Nullable;

/** The checks on a LogoutRequest and on a LogoutResponse, in their order. */
public record LogoutValidator(Endpoints ours, Freshness freshness) {
    /** What an answer must repeat of its request. */
    public record InReplyTo(String requestId, @Nullable String relayState) {}

    /**
     * The caller must use up the message's ID.
     *
     * @param session empty if the citizen's name is encrypted
     */
    public record ValidLogout(Inbound message, InReplyTo replyTo, Optional<SamlSession> session) {}

    /** What the metadata of the sender's role says. */
    private record Sender(
            SamlParty party,
            String entityId,
            @Nullable Instant validUntil,
            Trust trust,
            boolean mustSign,
            String sendsTo) {}

    public ValidLogout requestOfService(SamlMessage message, Parties parties) {
        return request(message, issuer -> {
            SamlParty party = SamlParty.of(parties.requester(issuer));
            return new Sender(
                    party,
                    issuer,
                    party.asSp().validUntil(),
                    party.trustAsSp(),
                    !party.samlPolicy().allowUnsigned(),
                    ours.idpLogout());
        });
    }

    public ValidLogout requestOfIdp(SamlMessage message, Parties parties) {
        return request(message, issuer -> idp(SamlParty.of(parties.responder(issuer))));
    }

    /** Refuses all but this IdP's signed word that it has done what our request asked. */
    public Inbound response(SamlMessage message, SamlParty asked, String requestId) {
        Xml xml = message.xml();
        String verified = "";
        try {
            SamlMessage.requireKind(xml, Ns.SAMLP, "LogoutResponse");
            Sender idp = idp(asked);
            Refusal.unlessEqual(ErrorCode.RESPONDER_WRONG, idp.entityId(), SamlMessage.issuerOf(xml));
            requireFrom(idp, message);
            verified = asked.name();
            requireForUsNow(idp, message);
            Refusal.unlessEqual(
                    ErrorCode.IN_RESPONSE_TO_WRONG,
                    requestId,
                    xml.attribute("InResponseTo").orElse(null));
            requireEnded(Status.read(xml), asked);
            return inbound("logout-response", idp, message);
        } catch (RuntimeException e) {
            throw Refusal.of(e).about("", verified, message.sha256());
        }
    }

    private ValidLogout request(SamlMessage message, Function<String, Sender> senders) {
        Xml xml = message.xml();
        String claimed = "";
        String verified = "";
        try {
            SamlMessage.requireKind(xml, Ns.SAMLP, "LogoutRequest");
            Sender sender = senders.apply(SamlMessage.issuerOf(xml));
            claimed = sender.party().name();
            requireFrom(sender, message);
            verified = message.isSigned() ? claimed : "";
            requireForUsNow(sender, message);
            freshness.requireRemembered(xml);
            // A logout changes cookies before it is stored, so even a copy at another instance must stop here.
            freshness.requireUnseen(sender.entityId(), xml);
            requirePlainSaml(sender.party());
            requireName(xml);
            return new ValidLogout(
                    inbound("logout-request", sender, message),
                    new InReplyTo(xml.requireAttribute("ID"), message.relayState()),
                    SamlSession.inRequest(xml));
        } catch (RuntimeException e) {
            throw Refusal.of(e).about("", verified, message.sha256()).concerning(claimed);
        }
    }

    private Sender idp(SamlParty party) {
        return new Sender(
                party, party.asIdp().entityId(), party.asIdp().validUntil(), party.trustAsIdp(), true, ours.spLogout());
    }

    private void requireFrom(Sender sender, SamlMessage message) {
        freshness.times().requireCurrentMetadata(sender.party().name(), sender.validUntil());
        if (message.isSigned() || sender.mustSign()) {
            message.verify(sender.trust());
        }
    }

    private void requireForUsNow(Sender sender, SamlMessage message) {
        message.requireDestination(sender.sendsTo());
        freshness.times().requireRecent(message.xml());
        freshness.times().requireInForce(message.xml());
    }

    private static void requirePlainSaml(SamlParty party) {
        if (!party.hasLogout()) {
            throw new Refusal(
                    ErrorCode.REQUEST_UNSUPPORTED,
                    "a LogoutRequest from a service or an IdP with the profile saml",
                    "one from the " + party.kind().key() + " " + party.name() + ", with the profile "
                            + party.profile().name());
        }
    }

    private static void requireName(Xml request) {
        if (Stream.of("NameID", "EncryptedID", "BaseID")
                        .flatMap(name -> request.children(Ns.SAML, name).stream())
                        .count()
                != 1) {
            throw new Refusal(ErrorCode.SCHEMA_INVALID, "one NameID in LogoutRequest", "none, or several");
        }
    }

    /** PartialLogout speaks of the IdP's other services. Its own session has ended if the first code says Success. */
    private static void requireEnded(Status status, SamlParty idp) {
        if (!status.succeeded()) {
            throw new Refusal(ErrorCode.LOGOUT_FAILED, "a success from " + idp.name(), status).reportedBy(idp.name());
        }
    }

    private Inbound inbound(String kind, Sender sender, SamlMessage message) {
        return new Inbound(
                kind,
                sender.party(),
                message.isSigned(),
                sender.entityId(),
                message.xml().requireAttribute("ID"),
                message.sha256(),
                freshness.singleUse(List.of(message.xml())));
    }
}
