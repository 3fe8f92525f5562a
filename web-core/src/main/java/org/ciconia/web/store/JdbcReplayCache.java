package org.ciconia.web.store;

import java.time.Clock;
import java.time.Instant;
import java.util.Optional;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.identity.message.ReplayCache;
import org.ciconia.identity.model.Limits;
import org.ciconia.web.health.ReadinessCheck;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

@Component
final class JdbcReplayCache implements ReplayCache, Expiring, ReadinessCheck {
    private final JdbcClient db;
    private final Clock clock;
    private final Instant forgottenUntil;

    /**
     * After a restore, anything up to this start may have been used, also at the database that is being left. A sender's
     * clock may be ahead of ours by the skew. No instance runs during a restore, so the time is read only once.
     */
    JdbcReplayCache(JdbcClient db, Clock clock, Limits limits) {
        this.db = db;
        this.clock = clock;
        db.sql("UPDATE deployment SET forgotten_until = ? WHERE forgotten_until IS NULL")
                .param(clock.instant().plus(limits.clockSkew()).toEpochMilli())
                .update();
        this.forgottenUntil = Instant.ofEpochMilli(db.sql("SELECT forgotten_until FROM deployment")
                .query(Long.class)
                .single());
    }

    @Override
    public Instant forgottenUntil() {
        return forgottenUntil;
    }

    @Override
    public Optional<String> whyNotReady() {
        return clock.instant().isAfter(forgottenUntil) ? Optional.empty() : Optional.of("just-restored");
    }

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
