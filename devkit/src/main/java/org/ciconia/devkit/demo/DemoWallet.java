package org.ciconia.devkit.demo;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.ciconia.command.node.AdminClient;
import org.ciconia.identity.crypto.KeyMaker;
import org.ciconia.identity.crypto.SecretFiles;
import org.ciconia.identity.keys.Purpose;
import tools.jackson.databind.JsonNode;

/** The mock's test wallet, as a second IdP of the German node. */
record DemoWallet(DataFolder data, Layout layout) {
    static final String NAME = "wallet";

    private static final Server NODE = Server.NODE_DE;
    private static final String SCHEME = "/wallet/scheme.json";

    /** The mock's settings for it. */
    Map<String, Object> settings() {
        return Map.of("country", "DE", "key", issuerKey().toString());
    }

    /** A real access certificate comes from a country's registrar. The demo's registrar signs once and is forgotten. */
    void certifyNode(Clock clock) {
        KeyMaker maker = new KeyMaker(clock);
        data.keys(NODE)
                .addFirst(
                        Purpose.ACCESS,
                        name -> maker.forMetadata(
                                "Ciconia demo " + NODE.id() + " " + name, maker.authority("Ciconia demo registrar")));
    }

    /** Registers it as an integrator would: through the API, by the URL of its scheme. Changes to its settings are kept. */
    void register() {
        String scheme = layout.url(Server.IDP_MOCK) + SCHEME;
        if (registeredScheme().filter(scheme::equals).isPresent()) {
            return;
        }
        // A scheme's ID is its URL and cannot change, so one from other ports must go first.
        withdraw();
        admin().post(
                        "/api/apply",
                        List.of(Map.of(
                                "name", NAME,
                                "kind", "idp",
                                "profile", "wallet",
                                "enabled", true,
                                "displayName", "Test wallet",
                                "level", "high",
                                "metadata", scheme)));
    }

    /** After a run with the wallet, citizens must not be sent to where it was. */
    void withdraw() {
        if (Files.exists(issuerKey()) && registeredScheme().isPresent()) {
            admin().call("DELETE", AdminClient.party(NAME));
        }
    }

    /** Empty also if the user has given the name to another party. */
    private Optional<String> registeredScheme() {
        return admin().call("GET", "/api/parties")
                .valueStream()
                .filter(party -> party.path("name").asString().equals(NAME))
                .flatMap(party -> party.path("entityIds").valueStream())
                .map(JsonNode::asString)
                .filter(id -> id.endsWith("/wallet"))
                .map(id -> id + "/scheme.json")
                .findFirst();
    }

    private Path issuerKey() {
        return data.of(Server.IDP_MOCK).resolve("keys/pid-provider.pem");
    }

    private AdminClient admin() {
        return new AdminClient(layout.adminUrl(NODE), SecretFiles.read(data.adminToken()), List.of());
    }
}
