package org.ciconia.node.face.oidc;

import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.web.store.Expiring;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import tools.jackson.databind.json.JsonMapper;

/** Codes and access tokens. Each is the key to what it grants and is not stored, so the database alone can read nothing. */
@Component
record Grants(JdbcClient db, JsonMapper json, Clock clock) implements Expiring {

    static final Duration TOKEN_LIFETIME = Duration.ofMinutes(5);

    private static final Duration CODE_LIFETIME = Duration.ofSeconds(60);

    /**
     * @param party the client's name
     * @param idToken the claims about the citizen and their login
     */
    record Grant(
            String party,
            String clientId,
            String redirectUri,
            String challenge,
            String scope,
            Map<String, Object> idToken,
            Map<String, Object> userinfo) {}

    record Redeemed(Grant grant, String accessToken) {}

    /** Returns the write, to run in the transaction that ends the login. */
    Runnable keeping(String code, Grant grant) {
        String sealed = Crypto.seal(code, json.writeValueAsBytes(grant));
        return () -> db.sql("INSERT INTO grants (id, redeemed, sealed, expires_at) VALUES (?, FALSE, ?, ?)")
                .params(
                        Crypto.sha256Hex(code),
                        sealed,
                        clock.instant().plus(CODE_LIFETIME).toEpochMilli())
                .update();
    }

    /** @param checks refuse a caller to whom the code does not belong, which leaves it to its owner */
    Redeemed redeem(String code, Consumer<Grant> checks) {
        String id = Crypto.sha256Hex(code);
        Grant grant = open(id, false, code).orElseThrow(() -> revoke(id));
        checks.accept(grant);
        String token = id + "." + Crypto.randomToken();
        int won = db.sql("UPDATE grants SET redeemed = TRUE, sealed = ?, expires_at = ? WHERE id = ? AND NOT redeemed")
                .params(
                        Crypto.seal(token, json.writeValueAsBytes(grant)),
                        clock.instant().plus(TOKEN_LIFETIME).toEpochMilli(),
                        id)
                .update();
        if (won != 1) {
            throw revoke(id);
        }
        return new Redeemed(grant, token);
    }

    Optional<Grant> ofToken(String token) {
        return token.matches("[0-9a-f]{64}\\..*") ? open(token.split("\\.", 2)[0], true, token) : Optional.empty();
    }

    @Override
    public void removeExpired() {
        db.sql("DELETE FROM grants WHERE expires_at <= ?").param(clock.millis()).update();
    }

    /** A second use means that two parties hold the code. The first may have been the thief, so its token ends too. */
    private Refusal revoke(String id) {
        boolean used =
                db.sql("DELETE FROM grants WHERE id = ? AND redeemed").param(id).update() > 0;
        return new Refusal(
                ErrorCode.CODE_INVALID,
                "a new code",
                used ? "a used one, whose access token is now revoked" : "an unknown or expired one");
    }

    private Optional<Grant> open(String id, boolean redeemed, String key) {
        return db.sql("SELECT sealed FROM grants WHERE id = ? AND redeemed = ? AND expires_at > ?")
                .params(id, redeemed, clock.millis())
                .query(String.class)
                .optional()
                .flatMap(stored -> Crypto.unseal(key, stored))
                .map(bytes -> json.readValue(bytes, Grant.class));
    }
}
