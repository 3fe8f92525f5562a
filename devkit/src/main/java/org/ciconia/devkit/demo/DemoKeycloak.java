package org.ciconia.devkit.demo;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.ciconia.command.node.AdminClient;
import org.ciconia.common.Resources;
import org.ciconia.identity.crypto.SecretFiles;
import tools.jackson.databind.JsonNode;

/** Keycloak's three roles in the demo. Its database is in memory, and is filled from the realm files at each start. */
record DemoKeycloak(DataFolder data, Layout layout) {
    static final String NAME = "keycloak";
    static final String DATABASE = "dev-mem";
    private static final List<String> REALMS = List.of("spain", "broker", "staff");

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
        values.putAll(Map.of(
                "KEYCLOAK_URL",
                layout.keycloakUrl(),
                "CONSOLE_SECRET",
                SecretFiles.read(consoleSecret()),
                "STAFF_PASSWORD",
                SecretFiles.read(password()),
                "KC_BOOTSTRAP_ADMIN_USERNAME",
                "admin",
                "KC_BOOTSTRAP_ADMIN_PASSWORD",
                SecretFiles.read(password())));
        if (layout.https()) {
            values.put("KC_TRUSTSTORE_PATHS", data.tlsCertificate().toString());
        }
        for (Server node : Server.NODES) {
            values.putAll(Map.of(
                    node.name() + "_URL",
                    layout.url(node),
                    node.name() + "_ADMIN",
                    layout.adminUrl(node),
                    node.name() + "_FETCH",
                    byAddress(node)));
        }
        return command;
    }

    /** As an integrator would: through the API, by the URL of its metadata. */
    void register() {
        apply(
                Server.NODE_ES,
                "idp",
                Map.of(
                        "displayName",
                        "Keycloak (user pilar, password pilar-demo)",
                        "metadata",
                        realm("spain") + "/protocol/saml/descriptor",
                        "movedFrom",
                        registered(Server.NODE_ES)
                                .map(party -> party.at("/entityIds/0").asString())
                                .orElse(""),
                        "level",
                        "low",
                        "preset",
                        "ldap",
                        // A posted request names its key, so Keycloak fetches our metadata when it meets a new one.
                        "binding",
                        "post",
                        "requestContext",
                        "none",
                        "contexts",
                        "urn:oasis:names:tc:SAML:2.0:ac:classes:unspecified=low"));
        apply(
                Server.NODE_DE,
                "sp",
                Map.of(
                        "displayName",
                        "Applications behind Keycloak",
                        "metadata",
                        realm("broker") + "/broker/ciconia/endpoint/descriptor"));
    }

    private void apply(Server node, String kind, Map<String, String> fields) {
        Map<String, Object> party = new HashMap<>(fields);
        party.putAll(Map.of("name", NAME, "kind", kind, "enabled", true));
        admin(node).post("/api/apply", List.of(party));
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
