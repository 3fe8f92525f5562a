package org.ciconia.cli.demo;

import java.util.List;

/**
 * Where the demo's servers are found.
 *
 * @param addresses the loopback addresses that this machine has
 * @param separateSites gives each server a host name of its own, so that browsers treat them as different sites
 * @param pathPrefix empty, or the path under which every server stands
 * @param apache puts Apache on the public ports, and each server two ports above
 */
public record Layout(
        String host,
        int basePort,
        List<String> addresses,
        boolean https,
        boolean separateSites,
        String pathPrefix,
        boolean apache,
        boolean keycloak) {
    static final int PORTS = 50;
    private static final int KEYCLOAK = 45;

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
        return (https ? "https://" : "http://") + hostOf(server) + ":" + port(server) + pathPrefix;
    }

    public String adminUrl(Server server) {
        return localUrl(adminPort(server));
    }

    /** Where Apache finds the server. */
    public String backEndUrl(Server server) {
        return localUrl(listeningPort(server));
    }

    String hostOf(Server server) {
        return separateSites ? server.id() + "." + host : host;
    }

    int port(Server server) {
        return basePort + server.offset();
    }

    int adminPort(Server server) {
        return port(server) + 1;
    }

    int listeningPort(Server server) {
        return port(server) + (apache ? 2 : 0);
    }

    static String inUrl(String address) {
        return address.contains(":") ? "[" + address + "]" : address;
    }

    private String localUrl(int port) {
        return "http://" + inUrl(addresses.get(0)) + ":" + port;
    }
}
