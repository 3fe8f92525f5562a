package org.ciconia.portal.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.identity.model.Identity.Authentication;
import org.ciconia.web.page.Browser;
import org.ciconia.web.store.Expiring;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.databind.json.JsonMapper;

/** Sessions, each encrypted under the token in its cookie. The database alone can neither read nor resume one. */
public record SessionStore(JdbcClient db, JsonMapper json, Clock clock, Duration lifetime) implements Expiring {
    record Open(Session session, Instant until) {}

    String open(Session session, Browser browser) {
        String token = Crypto.randomToken();
        db.sql(
                        "INSERT INTO sessions (token_hash, sealed, expires_at, browser_hash, sealed_token) VALUES (?, ?, ?, ?, ?)")
                .params(
                        Crypto.sha256Hex(token),
                        Crypto.seal(token, json.writeValueAsBytes(session)),
                        endOf(session).toEpochMilli(),
                        browser.recognise(),
                        browser.seal(token.getBytes(UTF_8)))
                .update();
        return token;
    }

    /** The IdP may set an earlier end. */
    private Instant endOf(Session session) {
        Instant ours = clock.instant().plus(lifetime);
        return Optional.ofNullable(session.identity().authentication())
                .map(Authentication::sessionEnd)
                .filter(ours::isAfter)
                .orElse(ours);
    }

    Optional<Open> find(String token) {
        return db.sql("SELECT sealed, expires_at FROM sessions WHERE token_hash = ? AND expires_at > ?")
                .params(Crypto.sha256Hex(token), clock.millis())
                .query((row, number) -> Map.entry(row.getString(1), Instant.ofEpochMilli(row.getLong(2))))
                .optional()
                .flatMap(row -> Crypto.unseal(token, row.getKey())
                        .map(bytes ->
                                new Open(json.readValue(bytes, Session.class).at(clock.instant()), row.getValue())));
    }

    /** For a request that comes from another site, and so without the session's cookie. */
    Optional<String> tokenOf(String browserSecret) {
        return db.sql("SELECT sealed_token FROM sessions WHERE browser_hash = ? ORDER BY expires_at DESC LIMIT 1")
                .param(Crypto.sha256Hex(browserSecret))
                .query(String.class)
                .optional()
                .flatMap(content -> Crypto.unseal(browserSecret, content))
                .map(bytes -> new String(bytes, UTF_8));
    }

    void closeAllOf(Browser browser) {
        db.sql("DELETE FROM sessions WHERE browser_hash = ?")
                .param(browser.recognise())
                .update();
    }

    void close(String tokenHash) {
        db.sql("DELETE FROM sessions WHERE token_hash = ?").param(tokenHash).update();
    }

    @Override
    public void removeExpired() {
        db.sql("DELETE FROM sessions WHERE expires_at <= ?")
                .param(clock.millis())
                .update();
    }
}
