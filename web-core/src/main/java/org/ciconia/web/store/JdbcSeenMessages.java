package org.ciconia.web.store;

import java.time.Clock;
import java.time.Instant;
import org.ciconia.saml.crypto.Crypto;
import org.ciconia.saml.exchange.SeenMessages;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

@Component
record JdbcSeenMessages(JdbcClient db, Clock clock) implements SeenMessages, Expiring {
    @Override
    public boolean add(String issuer, String id, Instant until) {
        int added = db.sql("INSERT INTO seen_messages (hash, expires_at) VALUES (?, ?) ON CONFLICT DO NOTHING")
                .params(hash(issuer, id), until.toEpochMilli())
                .update();
        return added == 1;
    }

    @Override
    public boolean contains(String issuer, String id) {
        return db.sql("SELECT 1 FROM seen_messages WHERE hash = ?")
                .param(hash(issuer, id))
                .query(Integer.class)
                .optional()
                .isPresent();
    }

    /** The extra minute covers a message that passed its time check just before it expired. */
    @Override
    public void removeExpired() {
        db.sql("DELETE FROM seen_messages WHERE expires_at < ?")
                .param(clock.millis() - 60_000)
                .update();
    }

    private static String hash(String issuer, String id) {
        return Crypto.sha256Hex(issuer.length() + ":" + issuer + id);
    }
}
