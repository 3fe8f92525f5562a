package org.ciconia.loadtest.workload;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.URI;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ciconia.common.CommandFailure;

/** The hosts that load may go to: loopback, and those that the user named. A redirect to any other is not followed. */
public record Hosts(Set<String> named) {
    private static final Pattern IPV4_LITERAL = Pattern.compile("[\\d.]+");
    private static final Pattern LOOPBACK = Pattern.compile("localhost|\\[::1]|127(\\.\\d{1,3}){3}");

    public Hosts {
        named = named.stream().map(host -> host.toLowerCase(Locale.ROOT)).collect(Collectors.toUnmodifiableSet());
    }

    public boolean allow(URI url) {
        String host = requireNonNullElse(url.getHost(), "").toLowerCase(Locale.ROOT);
        return ("https".equals(url.getScheme()) || "http".equals(url.getScheme()))
                && (named.contains(host) || LOOPBACK.matcher(host).matches());
    }

    /** Each name's addresses of one IP version, so that no resolver's preference decides. */
    public Map<String, List<String>> pinnedTo(boolean ipv6) {
        return Stream.concat(Stream.of("localhost"), named.stream())
                .distinct()
                .collect(Collectors.toMap(host -> host, host -> addresses(host, ipv6)));
    }

    /** Whether the host is this machine, by any of its addresses. */
    public static boolean isThisMachine(String host) {
        try {
            InetAddress address = InetAddress.getAllByName(host.endsWith(".localhost") ? "localhost" : host)[0];
            return address.isLoopbackAddress() || NetworkInterface.getByInetAddress(address) != null;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static boolean isIpv4Literal(String host) {
        return IPV4_LITERAL.matcher(host).matches();
    }

    public static List<String> addresses(String host, boolean ipv6) {
        // Names under localhost mean loopback whatever the hosts file says, as in browsers (RFC 6761).
        if (host.equals("localhost") || host.endsWith(".localhost")) {
            return List.of(ipv6 ? "::1" : "127.0.0.1");
        }
        try {
            List<String> found = Stream.of(InetAddress.getAllByName(host))
                    .filter(address -> (address instanceof Inet6Address) == ipv6)
                    .map(InetAddress::getHostAddress)
                    .toList();
            if (found.isEmpty()) {
                throw new CommandFailure(host + " has no " + (ipv6 ? "IPv6" : "IPv4") + " address. Use knee.family="
                        + (ipv6 ? "ipv4." : "ipv6."));
            }
            return found;
        } catch (UnknownHostException e) {
            throw new CommandFailure("the host " + host + " is unknown.", e);
        }
    }
}
