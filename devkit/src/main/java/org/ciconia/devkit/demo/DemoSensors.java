package org.ciconia.devkit.demo;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.ciconia.common.CommandFailure;
import org.ciconia.common.Resources;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.YAMLException;

/** The sensors server with invented devices, and its place among the portal's services. */
public record DemoSensors(DataFolder data, Layout layout) {
    public static final String NAME = "sensors";

    private static final String SERVICE = "weather";

    public Path folder() {
        return data.root().resolve(NAME);
    }

    public Path readToken() {
        return folder().resolve("read.token");
    }

    /** Where the portal, programs and devices reach it. CoAP has the same port number. */
    public String url() {
        return layout.localUrl(layout.sensorsPort());
    }

    public String page() {
        return layout.url(Server.PORTAL) + "/services/" + SERVICE + "/";
    }

    void writeSettings() throws IOException {
        DemoSettings.copyIfAbsent(
                NAME + ".yml", Files.createDirectories(folder()).resolve("settings.yml"));
        Map<String, Object> portal = new LinkedHashMap<>();
        portal.put("url", layout.url(Server.PORTAL));
        portal.put("service", SERVICE);
        // Only browsers are sure to resolve a name such as portal.localhost. The certificate has the addresses too.
        portal.put("keys", layout.urlByAddress(Server.PORTAL) + "/.well-known/jwks.json");
        if (layout.https()) {
            portal.put("ca", data.tlsCertificate().toString());
        }
        Map<String, Object> sensors = new LinkedHashMap<>();
        sensors.put("addresses", new ArrayList<>(layout.addresses()));
        sensors.put("port", layout.sensorsPort());
        sensors.put("portal", portal);
        Map<String, Object> all = new TreeMap<>(Map.of(NAME, sensors));
        if (layout.postgres()) {
            all.putAll(data.postgres(layout).settings(NAME));
        }
        DemoSettings.writeGenerated(folder().resolve("demo.yml"), all);
    }

    /**
     * Writes the portal's own services and ours into one file, since a list in a later file replaces that in an earlier. A
     * service of that id which the user has written is kept, and only gets its URL.
     */
    Path writePortalServices() {
        List<Object> services = new ArrayList<>();
        Map<Object, Object> weather = new Yaml().load(Resources.text(DemoSensors.class, SERVICE + ".yml"));
        for (Object service : usersServices()) {
            if (service instanceof Map<?, ?> own && SERVICE.equals(own.get("id"))) {
                weather = new LinkedHashMap<>(own);
            } else {
                services.add(service);
            }
        }
        weather.putIfAbsent("url", url());
        services.add(weather);
        Path file = data.of(Server.PORTAL).resolve("with-sensors.yml");
        DemoSettings.writeGenerated(file, Map.of("ciconia", Map.of("services", services)));
        return file;
    }

    private List<?> usersServices() {
        Path file = data.of(Server.PORTAL).resolve("settings.yml");
        try {
            Object settings = new Yaml().load(Files.readString(file));
            Object services = settings instanceof Map<?, ?> all
                    ? all.get("ciconia") instanceof Map<?, ?> ours && ours.containsKey("services")
                            ? ours.get("services")
                            : all.get("ciconia.services")
                    : null;
            return services instanceof List<?> list ? list : List.of();
        } catch (IOException | YAMLException e) {
            throw new CommandFailure(file + " cannot be read: " + e.getMessage(), e);
        }
    }
}
