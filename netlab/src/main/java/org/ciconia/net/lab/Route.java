package org.ciconia.net.lab;

import java.util.List;
import java.util.Locale;
import org.ciconia.net.tools.Tool;

/** How IPv6 gets from one site's gateway to the other's. Each has a script of its name. */
public enum Route {
    NATIVE(0),
    OPENVPN(52, Tool.OPENVPN, Tool.OPENSSL),
    ESP(84, Tool.CHARON, Tool.SWANCTL),
    AH(72, Tool.CHARON, Tool.SWANCTL),
    SSH(96, Tool.SSH, Tool.SSHD);

    private final int overhead;

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<Tool> tools;

    Route(int overhead, Tool... tools) {
        this.overhead = overhead;
        this.tools = List.of(tools);
    }

    /** Bytes added to each packet. */
    public int overhead() {
        return overhead;
    }

    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    List<Tool> tools() {
        return tools;
    }
}
