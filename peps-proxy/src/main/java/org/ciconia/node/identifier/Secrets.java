package org.ciconia.node.identifier;

import java.io.File;
import java.util.List;
import org.ciconia.identity.crypto.Crypto.Hmac;
import org.ciconia.identity.crypto.SecretFiles;
import org.ciconia.web.settings.Settings;
import org.springframework.jdbc.core.simple.JdbcClient;

/** The node's two lasting secrets. Each is checked against the one that the database was created with. */
public record Secrets(String identifier, Hmac audit) {
    private static final String IDENTIFIER = "identifier-secret";
    private static final String AUDIT = "audit.secret";

    public static Secrets read(File identifier, File audit) {
        return new Secrets(SecretFiles.read(identifier.toPath()), new Hmac(SecretFiles.read(audit.toPath())));
    }

    /** A new database is tied to these secrets for good. An existing one must have been created with them. */
    public void begin(JdbcClient db) {
        db.sql("INSERT INTO fingerprints (purpose, fingerprint) VALUES (?, ?), (?, ?) ON CONFLICT DO NOTHING")
                .params(IDENTIFIER, fingerprint(new Hmac(identifier)), AUDIT, fingerprint(audit))
                .update();
        requireSameAs(db);
    }

    public void requireSameAs(JdbcClient db) {
        require(IDENTIFIER, new Hmac(identifier), "every citizen would get another identifier", db);
        require(AUDIT, audit, "the audit trail could not be verified", db);
    }

    private static void require(String setting, Hmac secret, String otherwise, JdbcClient db) {
        Settings.check(
                db.sql("SELECT fingerprint FROM fingerprints WHERE purpose = ?")
                        .param(setting)
                        .query(String.class)
                        .optional()
                        .filter(fingerprint(secret)::equals)
                        .isPresent(),
                "ciconia." + setting + " is not the secret that this database was begun with, so " + otherwise
                        + ". Restore the right file");
    }

    private static String fingerprint(Hmac secret) {
        return secret.hex(List.of("fingerprint"));
    }

    @Override
    public String toString() {
        return "Secrets";
    }
}
