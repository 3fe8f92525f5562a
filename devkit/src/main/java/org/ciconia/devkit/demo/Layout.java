package org.ciconia.devkit.demo;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ciconia.common.Loopback;

/**
 * Where the demo's servers are found.
 *
 * @param addresses the loopback addresses that this machine has
 * @param separateSites gives each server a host name of its own, so that browsers treat them as different sites
 * @param pathPrefix empty, or the path under which every server stands
 * @param apache puts Apache on the public ports, and each server two ports above
 * @param instances how many there are of the portal and of the nodes DE and ES
 */
public record Layout(
        String host,
        int basePort,
        List<String> addresses,
        boolean https,
        boolean separateSites,
        String pathPrefix,
        boolean apache,
        boolean keycloak,
        boolean postgres,
        boolean sensors,
        boolean wallet,
        int instances) {
    static final int PORTS = 50;
    private static final int KEYCLOAK = 45;

    private static final int POSTGRES = 46;
    private static final int SENSORS = 47;

    public int postgresPort() {
        return basePort + POSTGRES;
    }

    public int sensorsPort() {
        return basePort + SENSORS;
    }

    List<Instance> instancesOf(Server server) {
        return IntStream.rangeClosed(1, server == Server.IDP_MOCK || server == Server.NODE_EL ? 1 : instances)
                .mapToObj(number -> new Instance(server, number))
                .toList();
    }

    List<Instance> allInstances() {
        return Stream.of(Server.values())
                .flatMap(server -> instancesOf(server).stream())
                .toList();
    }

    List<String> restartable() {
        return processByPort().values().stream()
                .distinct()
                .filter(name -> !name.equals(DemoKeycloak.NAME))
                .toList();
    }

    Map<Integer, String> processByPort() {
        Map<Integer, String> names = new LinkedHashMap<>();
        for (Instance instance : allInstances()) {
            Stream.of(port(instance.server()), adminPort(instance), listeningPort(instance))
                    .forEach(port -> names.putIfAbsent(port, instance.name()));
        }
        if (postgres) {
            names.put(postgresPort(), Postgres.NAME);
        }
        if (keycloak) {
            names.put(keycloakPort(), DemoKeycloak.NAME);
        }
        if (sensors) {
            names.put(sensorsPort(), DemoSensors.NAME);
        }
        return names;
    }

    public String adminUrl(Instance instance) {
        return localUrl(adminPort(instance));
    }

    public String keycloakUrl() {
        return "http://" + host + ":" + keycloakPort();
    }

    int keycloakPort() {
        return basePort + KEYCLOAK;
    }

    /** Keycloak listens on one address only. */
    String keycloakAddress() {
        return host.equals(Loopback.IPV4) ? host : addresses.get(0);
    }

    public String url(Server server) {
        return urlAt(hostOf(server), server);
    }

    String urlByAddress(Server server) {
        return urlAt(inUrl(addresses.get(0)), server);
    }

    private String urlAt(String name, Server server) {
        return (https ? "https://" : "http://") + name + ":" + port(server) + pathPrefix;
    }

    public String adminUrl(Server server) {
        return adminUrl(new Instance(server, 1));
    }

    /** Where Apache finds the server's first instance. */
    public String backEndUrl(Server server) {
        return localUrl(listeningPort(new Instance(server, 1)));
    }

    String hostOf(Server server) {
        return separateSites ? server.id() + "." + host : host;
    }

    int port(Server server) {
        return basePort + server.offset();
    }

    int adminPort(Instance instance) {
        return port(instance.server()) + 2 * instance.number() - 1;
    }

    int listeningPort(Instance instance) {
        return port(instance.server()) + (apache ? 2 * instance.number() : 0);
    }

    static String inUrl(String address) {
        return address.contains(":") ? "[" + address + "]" : address;
    }

    String localUrl(int port) {
        return "http://" + inUrl(addresses.get(0)) + ":" + port;
    }
}
