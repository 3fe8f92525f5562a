package org.ciconia.cli.browser;

import java.net.Inet4Address;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Comparator;
import java.util.List;
import org.apache.hc.client5.http.DnsResolver;

/** Which IP version a request uses. */
public enum Family implements DnsResolver {
    IPV6,
    IPV4,
    /** IPv6 first, as browsers do. */
    EITHER;

    @Override
    public InetAddress[] resolve(String host) throws UnknownHostException {
        // Like a browser, and unlike many hosts files, this gives localhost both loopback addresses (RFC 6761).
        boolean local = host.equals("localhost") || host.endsWith(".localhost");
        List<InetAddress> all = local
                ? List.of(InetAddress.getAllByName("::1")[0], InetAddress.getAllByName("127.0.0.1")[0])
                : List.of(InetAddress.getAllByName(host));
        InetAddress[] usable = all.stream()
                .filter(address -> this == EITHER || (address instanceof Inet6Address) == (this == IPV6))
                .sorted(Comparator.comparing(address -> address instanceof Inet4Address))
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
