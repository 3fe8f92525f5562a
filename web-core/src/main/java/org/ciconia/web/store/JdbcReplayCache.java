package org.ciconia.web.store;

import java.time.Clock;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.function.Supplier;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.identity.message.ReplayCache;
import org.ciconia.identity.model.Limits;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.web.health.ReadinessCheck;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

@Component
final class JdbcReplayCache implements ReplayCache, Expiring, ReadinessCheck {
    private static final String ADD =
            "INSERT INTO seen_messages (hash, expires_at) VALUES (?, ?) ON CONFLICT DO NOTHING";
    private static final int MARKS = 1 << 18;

    /** A mark for each ID that this instance has met. A later ID may take its place. */
    private final AtomicIntegerArray marks = new AtomicIntegerArray(MARKS);

    private final Writes writes;
    private final JdbcClient db;
    private final Clock clock;
    private final Instant forgottenUntil;

    /**
     * After a restore, anything up to this start may have been used, also at the database that is being left. A sender's
     * clock may be ahead of ours by the skew. No instance runs during a restore, so the time is read only once.
     */
    JdbcReplayCache(JdbcClient db, Writes writes, Clock clock, Limits limits) {
        this.writes = writes;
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
        return db.sql(ADD)
                        .params(marked(hash(issuer, id)), until.toEpochMilli())
                        .update()
                == 1;
    }

    @Override
    public void spend(String issuer, String id, Instant until, Supplier<Refusal> replayed) {
        writes.require(replayed, ADD, marked(hash(issuer, id)), until.toEpochMilli());
    }

    /** A new message costs no query. A mark proves nothing by itself, as its step may have been rolled back. */
    @Override
    public boolean recalls(String issuer, String id) {
        int mark = hash(issuer, id).hashCode();
        return marks.get(mark & (MARKS - 1)) == mark && contains(issuer, id);
    }

    private String marked(String hash) {
        marks.set(hash.hashCode() & (MARKS - 1), hash.hashCode());
        return hash;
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
