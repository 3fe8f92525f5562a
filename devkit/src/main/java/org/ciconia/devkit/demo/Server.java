package org.ciconia.devkit.demo;

import java.util.List;

/** The demo's programs. Each has its port at an offset from the base port, and its admin port just above. */
public enum Server {
    PORTAL("portal", "sp-portal", 0),
    NODE_DE("node-de", "peps-proxy", 10),
    NODE_ES("node-es", "peps-proxy", 20),
    NODE_EL("node-el", "peps-proxy", 30),
    IDP_MOCK("idp-mock", "idp-mock", 40);

    static final List<Server> NODES = List.of(NODE_DE, NODE_ES, NODE_EL);

    private final String id;
    private final String module;
    private final int offset;

    Server(String id, String module, int offset) {
        this.id = id;
        this.module = module;
        this.offset = offset;
    }

    public String id() {
        return id;
    }

    String module() {
        return module;
    }

    int offset() {
        return offset;
    }
}
