package org.ciconia.web.store;

import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import org.ciconia.identity.crypto.Crypto;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import tools.jackson.databind.json.JsonMapper;

/** Short-lived values under a secret token. The stored key is a hash of the token and the type's simple name, so never rename a stored type. */
@Component
public record Tickets(JdbcClient db, JsonMapper json, Clock clock) implements Expiring {

    public String issue(Object value, Duration lifetime) {
        String token = Crypto.randomToken();
        put(token, value, lifetime);
        return token;
    }

    public void put(String token, Object value, Duration lifetime) {
        db.sql(
                        "INSERT INTO tickets (hash, content, expires_at) VALUES (?, ?, ?) ON CONFLICT (hash) DO UPDATE SET content = excluded.content, expires_at = excluded.expires_at")
                .params(
                        hash(token, value.getClass()),
                        json.writeValueAsString(value),
                        clock.instant().plus(lifetime).toEpochMilli())
                .update();
    }

    public <T> Optional<T> find(String token, Class<T> type) {
        return read("SELECT content FROM tickets WHERE hash = ? AND expires_at > ?", token, type);
    }

    /** Reads and deletes the value. If several callers try at once, only one gets it. */
    public <T> Optional<T> take(String token, Class<T> type) {
        return read("DELETE FROM tickets WHERE hash = ? AND expires_at > ? RETURNING content", token, type);
    }

    @Override
    public void removeExpired() {
        db.sql("DELETE FROM tickets WHERE expires_at <= ?")
                .param(clock.millis())
                .update();
    }

    private <T> Optional<T> read(String sql, String token, Class<T> type) {
        return db.sql(sql)
                .params(hash(token, type), clock.millis())
                .query(String.class)
                .optional()
                .map(content -> json.readValue(content, type));
    }

    private static String hash(String token, Class<?> type) {
        return Crypto.sha256Hex(type.getSimpleName() + ":" + token);
    }
}
