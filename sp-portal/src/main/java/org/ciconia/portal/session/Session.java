package org.ciconia.portal.session;

import org.ciconia.identity.model.Identity;

/** A signed-in citizen. */
public record Session(Identity identity, String ipVersion) {
    public static Session from(Identity identity, String address) {
        return new Session(identity, address.contains(":") ? "IPv6" : "IPv4");
    }
}
