package org.ciconia.saml.inspect;

import java.io.IOException;
import java.net.Inet4Address;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.net.URI;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import org.ciconia.fetch.Network;
import org.ciconia.identity.model.WebUrls;
import org.ciconia.identity.problem.Finding;
import org.ciconia.identity.problem.Refusal;

/** Whether citizens reach a party's endpoints over each IP version. It connects and shakes hands, and sends no request. */
public record Reachability(Network network) {
    private static final int TIMEOUT_MILLIS = 4000;
    private static final int MOST_HOSTS = 4;

    /** @param reached a sentence for each way that works */
    public record Result(List<Finding> findings, List<String> reached) {
        private void warn(String code, String message) {
            findings.add(Finding.warning(code, message));
        }

        private void unreachable(String message) {
            findings.add(Finding.error("endpoint-unreachable", message));
        }
    }

    public Result of(List<String> endpoints) {
        Result result = new Result(new ArrayList<>(), new ArrayList<>());
        endpoints.stream()
                .flatMap(url -> WebUrls.parse(url).stream())
                .map(url -> url.resolve("/"))
                .distinct()
                .limit(MOST_HOSTS)
                .forEach(origin -> check(origin, result));
        return result;
    }

    private void check(URI origin, Result result) {
        if (network.proxy() != null) {
            result.warn(
                    "endpoint-not-probed",
                    "Through a proxy, nothing can be learnt of how citizens reach " + origin.getHost() + ".");
            return;
        }
        List<InetAddress> addresses;
        try {
            addresses = Network.resolve(origin.getHost());
        } catch (UnknownHostException e) {
            result.unreachable(origin.getHost() + " has no address that this machine can look up.");
            return;
        }
        if (!addresses.stream().allMatch(network.addresses()::allows)) {
            result.warn(
                    "endpoint-not-probed",
                    origin.getHost() + " has an address that is not public, so it was not contacted.");
            return;
        }
        Stream<InetAddress> ipv6 = addresses.stream().filter(Inet6Address.class::isInstance);
        Stream<InetAddress> ipv4 = addresses.stream().filter(Inet4Address.class::isInstance);
        boolean overIpv6 = connects(origin, "IPv6", ipv6.findFirst(), result);
        boolean overIpv4 = connects(origin, "IPv4", ipv4.findFirst(), result);
        if (!overIpv6 && !overIpv4) {
            result.unreachable(origin + " takes no connection from this machine.");
        }
    }

    private boolean connects(URI origin, String family, Optional<InetAddress> address, Result result) {
        String code = family.toLowerCase(Locale.ROOT);
        if (address.isEmpty()) {
            result.warn(code + "-missing", origin.getHost() + " has no " + family + " address.");
            return false;
        }
        boolean tls = origin.getScheme().equals("https");
        int port = origin.getPort() >= 0 ? origin.getPort() : tls ? 443 : 80;
        String way = origin + " over " + family;
        try (Socket socket = new Socket(Proxy.NO_PROXY)) {
            socket.connect(new InetSocketAddress(address.get(), port), TIMEOUT_MILLIS);
            socket.setSoTimeout(TIMEOUT_MILLIS);
            if (tls) {
                shakeHands(socket, origin, way, result);
            } else {
                result.reached().add(way + " takes a connection.");
            }
            return true;
        } catch (IOException e) {
            result.warn(code + "-unreachable", way + " takes no connection from this machine: " + e.getMessage() + ".");
            return false;
        }
    }

    private void shakeHands(Socket socket, URI origin, String way, Result result) {
        String host = origin.getHost().replaceAll("[\\[\\]]", "");
        try (SSLSocket secure =
                (SSLSocket) network.tls().getSocketFactory().createSocket(socket, host, socket.getPort(), true)) {
            SSLParameters parameters = secure.getSSLParameters();
            parameters.setEndpointIdentificationAlgorithm("HTTPS");
            secure.setSSLParameters(parameters);
            secure.startHandshake();
            result.reached().add(way + " speaks " + secure.getSession().getProtocol() + " with a trusted certificate.");
        } catch (IOException e) {
            result.warn("tls-failed", way + " fails the TLS handshake: " + Refusal.oneLine(e.getMessage()) + ".");
        }
    }
}
