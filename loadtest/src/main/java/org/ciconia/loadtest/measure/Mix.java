package org.ciconia.loadtest.measure;

import java.util.List;

/** Which IP version logins use. */
public record Mix(double ipv6Share) {
    public static final Mix IPV6 = new Mix(1);
    public static final Mix IPV4 = new Mix(0);

    /** Lists the IP versions in use, with true for IPv6 and false for IPv4. */
    public List<Boolean> families() {
        return equals(IPV6) ? List.of(true) : equals(IPV4) ? List.of(false) : List.of(true, false);
    }

    public String name() {
        long percent = Math.round(100 * ipv6Share);
        return equals(IPV6) ? "ipv6" : equals(IPV4) ? "ipv4" : percent + ":" + (100 - percent);
    }
}
