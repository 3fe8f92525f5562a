package org.ciconia.cli.demo;

import java.util.List;

/**
 * Where the demo's servers are found.
 *
 * @param addresses the loopback addresses that this machine has
 * @param separateSites gives each server a host name of its own, so that browsers treat them as different sites
 */
public record Layout(String host, int basePort, List<String> addresses, boolean https, boolean separateSites) {
    static final int PORTS = 50;

    public String url(Server server) {
        return (https ? "https://" : "http://") + hostOf(server) + ":" + port(server);
    }

    public String adminUrl(Server server) {
        String address = addresses.get(0);
        return "http://" + (address.contains(":") ? "[" + address + "]" : address) + ":" + adminPort(server);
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
}
