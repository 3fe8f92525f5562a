package org.ciconia.devkit.browser;

import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.UnknownHostException;
import org.apache.hc.client5.http.DnsResolver;
import org.ciconia.fetch.Network;

/** Which IP version a request uses. */
public enum Family implements DnsResolver {
    IPV6,
    IPV4,
    /** IPv6 first, as browsers do. */
    EITHER;

    @Override
    public InetAddress[] resolve(String host) throws UnknownHostException {
        InetAddress[] usable = Network.resolve(host).stream()
                .filter(address -> this == EITHER || (address instanceof Inet6Address) == (this == IPV6))
                .toArray(InetAddress[]::new);
        if (usable.length == 0) {
            throw new UnknownHostException(host + " has no " + (this == IPV6 ? "IPv6" : "IPv4") + " address");
        }
        return usable;
    }

    @Override
    public String resolveCanonicalHostname(String host) {
        return host;
    }
}
