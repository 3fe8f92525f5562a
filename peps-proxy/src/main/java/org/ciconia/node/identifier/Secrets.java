package org.ciconia.node.identifier;

import java.io.File;
import java.util.List;
import org.ciconia.saml.crypto.Hmac;
import org.ciconia.saml.crypto.SecretFiles;
import org.ciconia.web.settings.Settings;
import org.springframework.jdbc.core.simple.JdbcClient;

/** The node's two lasting secrets, each checked against the one that its database was begun with. */
public record Secrets(String identifier, Hmac audit) {
    public static Secrets read(File identifier, File audit, JdbcClient db) {
        return new Secrets(
                checked("identifier-secret", identifier, "every citizen would get another identifier", db),
                new Hmac(checked("audit.secret", audit, "the audit trail could not be verified", db)));
    }

    private static String checked(String setting, File file, String otherwise, JdbcClient db) {
        String secret = SecretFiles.read(file.toPath());
        String fingerprint = new Hmac(secret).hex(List.of("fingerprint"));
        db.sql("INSERT INTO fingerprints (purpose, fingerprint) VALUES (?, ?) ON CONFLICT DO NOTHING")
                .params(setting, fingerprint)
                .update();
        Settings.check(
                fingerprint.equals(db.sql("SELECT fingerprint FROM fingerprints WHERE purpose = ?")
                        .param(setting)
                        .query(String.class)
                        .single()),
                "ciconia." + setting + " (" + file + ") is not the secret that this database was begun with, so "
                        + otherwise + ". Restore the right file");
        return secret;
    }

    @Override
    public String toString() {
        return "Secrets";
    }
}
