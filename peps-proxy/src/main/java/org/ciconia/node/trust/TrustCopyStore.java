package org.ciconia.node.trust;

import java.time.Instant;
import java.util.Base64;
import java.util.Optional;
import org.ciconia.identity.crypto.Crypto;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The last good copy of what was fetched, for the next start and for other instances. */
@Component
record TrustCopyStore(JdbcClient db) {
    Optional<byte[]> of(String source) {
        return db.sql("SELECT content FROM trust_copies WHERE source = ?")
                .param(Crypto.sha256Hex(source))
                .query(String.class)
                .optional()
                .map(Base64.getDecoder()::decode);
    }

    /** Does nothing if another instance has just stored a newer copy. */
    void keep(String source, Instant issued, byte[] content) {
        db.sql("INSERT INTO trust_copies (source, issued, content) VALUES (?, ?, ?) ON CONFLICT (source)"
                        + " DO UPDATE SET issued = excluded.issued, content = excluded.content"
                        + " WHERE trust_copies.issued <= excluded.issued")
                .params(
                        Crypto.sha256Hex(source),
                        issued.toEpochMilli(),
                        Base64.getEncoder().encodeToString(content))
                .update();
    }
}
