package org.ciconia.devkit.demo;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.ciconia.common.Loopback;
import org.ciconia.common.Resources;
import org.ciconia.identity.crypto.SecretFiles;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.Yaml;

/**
 * Writes each server's settings. {@code settings.yml} is the user's to edit and is written once; {@code demo.yml}
 * follows the options of {@code up} and is written every time.
 */
record DemoSettings(
        DataFolder data, Layout layout, @Nullable Path citizens) {
    void write(Server server) throws IOException {
        copyIfAbsent(server.id() + ".yml", data.of(server).resolve("settings.yml"));
        Map<String, Object> settings = new LinkedHashMap<>();
        settings.put("name", server.id());
        settings.put("demo", true);
        settings.put("public-url", layout.url(server));
        settings.put("listen", listen(server));
        settings.put("look", look());
        if (server != Server.PORTAL) {
            settings.put("fetch", fetch());
        }
        if (layout.keycloak() && Server.NODES.contains(server)) {
            settings.put("oidc", new DemoKeycloak(data, layout).oidcFor(server));
        }
        if (server == Server.NODE_DE) {
            copyIfAbsent("demo-client.json", data.of(server).resolve("demo-client.json"));
        }
        if (server == Server.IDP_MOCK && layout.wallet()) {
            settings.put("wallet", new DemoWallet(data, layout).settings());
        }
        if (server == Server.IDP_MOCK) {
            Path ours = data.of(server).resolve("citizens.yml");
            copyIfAbsent("citizens.yml", ours);
            settings.put(
                    "citizens",
                    requireNonNullElse(citizens, ours).toAbsolutePath().toString());
        }
        Map<String, Object> all = new TreeMap<>(Map.of("ciconia", settings));
        if (layout.postgres() && server != Server.IDP_MOCK) {
            all.putAll(data.postgres(layout).settings(server.id().replace('-', '_')));
        }
        writeGenerated(data.of(server).resolve("demo.yml"), all);
    }

    static void writeGenerated(Path file, Map<String, ?> settings) {
        DumperOptions options = new DumperOptions();
        options.setDefaultFlowStyle(DumperOptions.FlowStyle.BLOCK);
        SecretFiles.write(
                file,
                "# Written anew by every 'ciconia up'. Put your changes in settings.yml.\n"
                        + new Yaml(options).dump(settings));
    }

    private Map<String, Object> look() throws IOException {
        Path texts = Files.createDirectories(data.root().resolve("texts"));
        for (String language : List.of("es", "de", "el")) {
            copyIfAbsent("texts_" + language + ".properties", texts.resolve("texts_" + language + ".properties"));
        }
        return Map.of("texts", texts.toString(), "home-url", layout.url(Server.PORTAL) + "/");
    }

    private Map<String, Object> fetch() {
        Map<String, Object> fetch = new LinkedHashMap<>(Map.of("allow", List.of(Loopback.IPV6, Loopback.IPV4)));
        if (layout.https()) {
            fetch.put("ca", data.tlsCertificate().toString());
        }
        return fetch;
    }

    private Map<String, Object> listen(Server server) {
        Map<String, Object> listen = new LinkedHashMap<>();
        listen.put("addresses", new ArrayList<>(layout.addresses()));
        listen.put("port", layout.listeningPort(new Instance(server, 1)));
        // The admin port has no TLS here, so it stays on loopback in the network lab too.
        listen.put(
                "admin-addresses",
                new ArrayList<>(layout.addresses().stream()
                        .filter(List.of(Loopback.IPV6, Loopback.IPV4)::contains)
                        .toList()));
        listen.put("admin-port", layout.adminPort(new Instance(server, 1)));
        listen.put("admin-token", data.adminToken().toString());
        if (layout.apache()) {
            listen.put("web-tier-secret", data.webTierSecret().toString());
        } else if (layout.https()) {
            listen.put("tls", data.tlsKey().toString());
        }
        return listen;
    }

    static void copyIfAbsent(String resource, Path file) throws IOException {
        if (Files.notExists(file)) {
            Files.writeString(file, Resources.text(DemoSettings.class, resource));
        }
    }
}
