package org.ciconia.devkit.demo;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.ciconia.command.node.AdminClient;
import org.ciconia.common.Resources;
import org.ciconia.identity.crypto.SecretFiles;
import org.yaml.snakeyaml.Yaml;
import tools.jackson.databind.JsonNode;

/** Keycloak's roles in the demo. Its database is in memory, and is filled from the realm files at each start. */
record DemoKeycloak(DataFolder data, Layout layout) {
    static final String NAME = "keycloak";
    static final String DATABASE = "dev-mem";
    private static final List<String> REALMS = List.of("spain", "openid", "broker", "staff");

    Path folder() {
        return data.root().resolve(NAME);
    }

    Path password() {
        return folder().resolve("password");
    }

    String realm(String name) {
        return layout.keycloakUrl() + "/realms/" + name;
    }

    /** A node's settings for signing in to its console. */
    Map<String, Object> oidcFor(Server node) {
        return Map.of(
                "issuer",
                realm("staff"),
                "admin-url",
                layout.adminUrl(node),
                "client-secret",
                consoleSecret().toString());
    }

    ProcessBuilder prepare(KeycloakProgram program, List<String> jvmOptions) {
        for (String realm : REALMS) {
            String file = realm + "-realm.json";
            SecretFiles.write(
                    folder().resolve("realms/" + file), Resources.text(DemoKeycloak.class, "keycloak/" + file));
        }
        SecretFiles.createIfAbsent(password());
        SecretFiles.createIfAbsent(consoleSecret());
        ProcessBuilder command = new ProcessBuilder(program.command(
                folder().resolve("realms"),
                jvmOptions,
                List.of(
                        "start",
                        "--optimized",
                        "--cache=local",
                        "--http-enabled=true",
                        "--http-host=" + layout.keycloakAddress(),
                        "--http-port=" + layout.keycloakPort(),
                        "--hostname=" + layout.keycloakUrl())));
        Map<String, String> values = command.environment();
        values.put("KEYCLOAK_URL", layout.keycloakUrl());
        values.put("CONSOLE_SECRET", SecretFiles.read(consoleSecret()));
        values.put("STAFF_PASSWORD", SecretFiles.read(password()));
        values.put("KC_BOOTSTRAP_ADMIN_USERNAME", "admin");
        values.put("KC_BOOTSTRAP_ADMIN_PASSWORD", SecretFiles.read(password()));
        if (layout.https()) {
            values.put("KC_TRUSTSTORE_PATHS", data.tlsCertificate().toString());
        }
        for (Server node : Server.NODES) {
            values.put(node.name() + "_URL", layout.url(node));
            values.put(node.name() + "_ADMIN", layout.adminUrl(node));
            values.put(node.name() + "_FETCH", byAddress(node));
        }
        return command;
    }

    /** Registers Keycloak as an integrator would: through the API, by the URL of its metadata. */
    void register() {
        String earlier = registered(Server.NODE_ES)
                .map(party -> party.at("/entityIds/0").asString())
                .orElse("");
        Map<String, String> values = Map.of("KEYCLOAK", layout.keycloakUrl(), "EARLIER_ENTITY_ID", earlier);
        apply(Server.NODE_ES, Resources.filled(DemoKeycloak.class, "keycloak-idp.yml", values));
        apply(Server.NODE_DE, Resources.filled(DemoKeycloak.class, "keycloak-sp.yml", values));
    }

    private void apply(Server node, String party) {
        admin(node).post("/api/apply", List.of(new Yaml().<Map<String, Object>>load(party)));
    }

    /** After a run with Keycloak, citizens must not be sent to where it was. */
    void withdraw() {
        if (Files.exists(folder())) {
            Stream.of(Server.NODE_ES, Server.NODE_DE)
                    .filter(node -> registered(node).isPresent())
                    .forEach(node -> admin(node).call("POST", AdminClient.party(NAME) + "/disable"));
        }
    }

    private Optional<JsonNode> registered(Server node) {
        return admin(node)
                .call("GET", "/api/parties")
                .valueStream()
                .filter(party -> party.path("name").asString().equals(NAME))
                .findFirst();
    }

    private AdminClient admin(Server node) {
        return new AdminClient(layout.adminUrl(node), SecretFiles.read(data.adminToken()), List.of());
    }

    private Path consoleSecret() {
        return folder().resolve("console.secret");
    }

    /** Where Keycloak fetches a node's metadata. Only browsers are sure to resolve a name under localhost. */
    private String byAddress(Server node) {
        return (layout.https() ? "https://" : "http://")
                + Layout.inUrl(layout.addresses().get(0)) + ":" + layout.port(node) + layout.pathPrefix();
    }
}
