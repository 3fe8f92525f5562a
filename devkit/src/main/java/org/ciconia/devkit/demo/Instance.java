package org.ciconia.devkit.demo;

/** One process of a server. Numbers start at 1. */
public record Instance(Server server, int number) {
    public String name() {
        return server.id() + (number == 1 ? "" : "-" + number);
    }
}
