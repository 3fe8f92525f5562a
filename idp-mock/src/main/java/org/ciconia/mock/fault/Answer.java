package org.ciconia.mock.fault;

import java.time.Clock;
import org.ciconia.identity.crypto.Keys;
import org.ciconia.mock.saml.Recipient;
import org.ciconia.mock.saml.ReplyTo;
import org.ciconia.mock.saml.Responder;
import org.ciconia.mock.saml.Statement;
import org.ciconia.saml.crypto.CipherSuite.EncryptionKey;
import org.jspecify.annotations.Nullable;

/** A successful answer before it is written, when it can still be spoilt. */
public record Answer(Responder responder, Recipient recipient, ReplyTo replyTo, Statement statement) {
    byte[] write() {
        return responder.success(recipient, replyTo, statement);
    }

    Answer by(Keys keys, Clock clock) {
        return new Answer(
                new Responder(responder.entityId(), keys, clock, responder.lifetime()), recipient, replyTo, statement);
    }

    Answer saying(Statement other) {
        return new Answer(responder, recipient, replyTo, other);
    }

    Answer toRequest(String id) {
        return new Answer(
                responder,
                recipient,
                new ReplyTo(replyTo.party(), id, replyTo.consumerUrl(), replyTo.relayState()),
                statement);
    }

    Answer to(String audience, @Nullable EncryptionKey key) {
        return new Answer(responder, new Recipient(recipient.party(), audience, key), replyTo, statement);
    }
}
