package org.ciconia.mock.fault;

import java.time.Clock;
import java.util.List;
import org.ciconia.saml.binding.Outbound;
import org.ciconia.saml.crypto.EncryptionKey;
import org.ciconia.saml.crypto.Keys;
import org.ciconia.saml.exchange.ReplyTo;
import org.ciconia.saml.exchange.ResponseWriter;
import org.ciconia.saml.metadata.SpRole;
import org.ciconia.saml.model.Identity;
import org.ciconia.saml.model.Need;
import org.ciconia.saml.party.Party;

/** A successful answer before it is written, when it can still be spoilt. */
public record Answer(
        ResponseWriter writer,
        Party requester,
        ReplyTo replyTo,
        Need need,
        String subject,
        Identity identity,
        String address) {
    Outbound.Post write() {
        return (Outbound.Post) writer.success(requester, replyTo, need, subject, identity, address);
    }

    Answer by(Keys keys, Clock clock) {
        return new Answer(
                new ResponseWriter(writer.ours(), keys, clock, writer.limits()),
                requester,
                replyTo,
                need,
                subject,
                identity,
                address);
    }

    Answer about(Identity other) {
        return new Answer(writer, requester, replyTo, need, subject, other, address);
    }

    Answer toRequest(String id) {
        return new Answer(
                writer,
                requester,
                new ReplyTo(
                        replyTo.party(),
                        id,
                        replyTo.consumerUrl(),
                        replyTo.relayState(),
                        replyTo.levelAttribute(),
                        replyTo.nameIdFormat(),
                        replyTo.shape()),
                need,
                subject,
                identity,
                address);
    }

    Answer to(String audience, List<EncryptionKey> encryption) {
        SpRole sp = requester.asSp();
        Party other = new Party(
                requester.name(),
                requester.kind(),
                requester.displayName(),
                requester.country(),
                requester.profile(),
                requester.policy(),
                requester.namespace(),
                null,
                null,
                new SpRole(
                        audience,
                        sp.validUntil(),
                        sp.nodeCountry(),
                        sp.spType(),
                        sp.signing(),
                        encryption,
                        sp.consumers(),
                        sp.otherConsumers(),
                        sp.attributeSets(),
                        sp.wantsSignedAssertions(),
                        sp.capabilities()));
        return new Answer(writer, other, replyTo, need, subject, identity, address);
    }
}
