package org.ciconia.devkit.demo;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.List;
import java.util.stream.Stream;
import org.ciconia.common.CommandFailure;

/** What this machine's loopback interface offers. */
final class Loopback {
    static final String IPV6 = "::1";
    static final String IPV4 = "127.0.0.1";

    private Loopback() {}

    static List<String> addresses() {
        return Stream.of(IPV6, IPV4).filter(address -> canBind(address, 0)).toList();
    }

    static void requireFree(Layout layout) {
        for (Instance instance : layout.allInstances()) {
            Stream.of(layout.port(instance.server()), layout.adminPort(instance), layout.listeningPort(instance))
                    .forEach(port -> requireFree(layout, port, instance.name()));
        }
        if (layout.postgres()) {
            requireFree(layout, layout.postgresPort(), Postgres.NAME);
        }
        if (layout.keycloak()) {
            requireFree(layout, layout.keycloakPort(), DemoKeycloak.NAME);
        }
    }

    private static void requireFree(Layout layout, int port, String name) {
        if (!layout.addresses().stream().allMatch(address -> canBind(address, port))) {
            throw new CommandFailure("port " + port + ", which " + name
                    + " needs, is taken. Stop what uses it, or choose other ports with --base-port.");
        }
    }

    private static boolean canBind(String address, int port) {
        try (ServerSocket socket = new ServerSocket(port, 1, InetAddress.getByName(address))) {
            return socket.isBound();
        } catch (IOException e) {
            return false;
        }
    }
}
