package org.ciconia.devkit.bench;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.ciconia.common.Resources;
import org.ciconia.devkit.demo.KeycloakProgram;
import org.ciconia.devkit.demo.Postgres;
import org.ciconia.identity.crypto.Certificates;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.identity.crypto.SecretFiles;

/** Keycloak as a SAML broker with no pages, with the JVM options of its own start script. */
final class BenchKeycloak extends Broker {
    private final KeycloakProgram program;
    private final String realm;

    BenchKeycloak(Path folder, KeycloakProgram program, Counterparts others, Postgres database) {
        super(folder);
        this.program = program;
        int port = freePort();
        this.realm = "http://127.0.0.1:" + port + "/realms/bench";
        Map<String, String> values = Map.of(
                "URL",
                realm,
                "SP_SIGNING",
                first(others.sp().signing()),
                "SP_ENCRYPTION",
                first(others.sp().encryption()),
                "IDP_SIGNING",
                first(others.idp().signing()));
        SecretFiles.write(
                folder.resolve("realms/bench-realm.json"),
                Resources.filled(BenchKeycloak.class, "bench-realm.json", values));
        Map<String, Object> settings = Map.of(
                "DB_URL", database.url(), "DB_USER", Postgres.USER, "DB_PASSWORD", database.password(), "PORT", port);
        SecretFiles.write(
                folder.resolve("keycloak.conf"), Resources.filled(BenchKeycloak.class, "keycloak.conf", settings));
    }

    @Override
    List<String> command() {
        return program.command(
                folder().resolve("realms"),
                List.of(
                        "-Xms64m",
                        "-Xmx512m",
                        "-XX:MetaspaceSize=96M",
                        "-XX:MaxMetaspaceSize=256m",
                        "-XX:+UseG1GC",
                        "-Djava.security.egd=file:/dev/urandom"),
                List.of("--config-file=" + folder().resolve("keycloak.conf"), "start", "--optimized"));
    }

    @Override
    public String local(String url) {
        return url;
    }

    @Override
    String idpMetadataUrl() {
        return realm + "/protocol/saml/descriptor";
    }

    @Override
    String spMetadataUrl() {
        return realm + "/broker/idp/endpoint/descriptor";
    }

    @Override
    String issuer() {
        return realm;
    }

    private static String first(List<Credential> keys) {
        return Certificates.base64(keys.get(0).certificate());
    }
}
