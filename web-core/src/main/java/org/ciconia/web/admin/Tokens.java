package org.ciconia.web.admin;

import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.identity.crypto.SecretFiles;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.web.listen.Secret;
import org.ciconia.web.settings.ListenSettings;
import org.ciconia.web.settings.Settings;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The tokens that open the admin port: the server's own, the named ones that it has issued, and one for metrics alone. */
@Component
public final class Tokens {
    private static final Logger LOG = LoggerFactory.getLogger(Tokens.class);

    private final JdbcClient db;
    private final Clock clock;
    private final String ownHash;
    private final Optional<Secret> metrics;

    public record Named(String name, Instant madeAt) {}

    Tokens(JdbcClient db, ListenSettings listen, Clock clock) {
        this.db = db;
        this.clock = clock;
        SecretFiles.createIfAbsent(listen.adminToken().toPath());
        this.ownHash = Crypto.sha256Hex(SecretFiles.read(listen.adminToken().toPath()));
        this.metrics = metricsSecret(listen.metricsTokenFile());
    }

    /** Only hashes are compared, so the time that this takes says nothing about a token. */
    public Optional<Staff> authenticate(String token) {
        String hash = Crypto.sha256Hex(token.strip());
        return holderOf(hash).map(name -> new Staff(name, true, "", hash));
    }

    public Optional<String> holderOf(String tokenHash) {
        return isOwn(tokenHash)
                ? Optional.of("token")
                : db.sql("SELECT name FROM admin_tokens WHERE hash = ?")
                        .param(tokenHash)
                        .query(String.class)
                        .optional()
                        .map(name -> "token " + name);
    }

    public boolean isOwn(@Nullable String tokenHash) {
        return ownHash.equals(tokenHash);
    }

    boolean readsMetrics(String presented) {
        return metrics.filter(secret -> secret.matches(presented)).isPresent();
    }

    public String issue(String name) {
        String token = Crypto.randomToken();
        int added = db.sql("INSERT INTO admin_tokens (name, hash, made_at) VALUES (?, ?, ?) ON CONFLICT DO NOTHING")
                .params(Settings.name(name, "A token's name"), Crypto.sha256Hex(token), clock.millis())
                .update();
        if (added == 0) {
            throw new InvalidInput("token-exists", "There is a token named " + name + " already. Revoke it first.");
        }
        return token;
    }

    public void revoke(String name) {
        if (db.sql("DELETE FROM admin_tokens WHERE name = ?")
                        .param(Settings.name(name, "A token's name"))
                        .update()
                == 0) {
            throw new InvalidInput("token-unknown", "There is no token named " + name + ".");
        }
    }

    public List<Named> list() {
        return db.sql("SELECT name, made_at FROM admin_tokens ORDER BY name")
                .query((row, number) -> new Named(row.getString(1), Instant.ofEpochMilli(row.getLong(2))))
                .list();
    }

    /** The folder of secrets may be read-only, and the server must start all the same. */
    private static Optional<Secret> metricsSecret(Path file) {
        try {
            SecretFiles.createIfAbsent(file);
            return Optional.of(new Secret(file.toFile()));
        } catch (UncheckedIOException e) {
            LOG.warn("{} cannot be made, so only an admin token reads the metrics", file);
            return Optional.empty();
        }
    }
}
