package org.ciconia.fetch;

import java.io.IOException;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import org.apache.hc.client5.http.DnsResolver;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClientBuilder;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.client5.http.ssl.DefaultClientTlsStrategy;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.http.io.entity.EntityUtils;
import org.apache.hc.core5.ssl.SSLContexts;
import org.apache.hc.core5.util.Timeout;
import org.ciconia.identity.crypto.Certificates;
import org.jspecify.annotations.Nullable;

/**
 * The way out to other parties' servers.
 *
 * @param authorities trusted beside the usual ones
 * @param patience for one whole fetch
 */
public record Network(
        AddressRule addresses, @Nullable URI proxy, List<X509Certificate> authorities, Duration patience) {
    public static final Duration PATIENCE = Duration.ofSeconds(30);

    /** Callers limit how many calls they make at once, so the pool need not. */
    private static final int MOST_CONNECTIONS = 4096;

    /** IPv6 first. Like a browser, and unlike many hosts files, this gives localhost both loopback addresses (RFC 6761). */
    public static List<InetAddress> resolve(String host) throws UnknownHostException {
        if (host.equals("localhost") || host.endsWith(".localhost")) {
            return List.of(InetAddress.getAllByName("::1")[0], InetAddress.getAllByName("127.0.0.1")[0]);
        }
        return Stream.of(InetAddress.getAllByName(host))
                .sorted(Comparator.comparing(address -> address instanceof Inet4Address))
                .toList();
    }

    public interface Resolver {
        List<InetAddress> resolve(String host) throws UnknownHostException;
    }

    /** @throws UnknownHostException also if the address rule forbids any of them */
    List<InetAddress> allowedAddressesOf(String host) throws UnknownHostException {
        List<InetAddress> found = resolve(host);
        for (InetAddress address : found) {
            if (!addresses.allows(address)) {
                throw new NotAllowed(address);
            }
        }
        return found;
    }

    /** A proxy resolves names itself. We apply the address rule to the names that we can resolve too. */
    void refuseThroughProxy(URI url) throws IOException {
        if (proxy != null) {
            try {
                allowedAddressesOf(url.getHost());
            } catch (NotAllowed e) {
                throw e;
            } catch (UnknownHostException e) {
                // Behind a proxy, outside names often cannot be resolved here, so the proxy decides.
            }
        }
    }

    private static final class NotAllowed extends UnknownHostException {
        private static final long serialVersionUID = 1L;

        NotAllowed(InetAddress address) {
            super(address.getHostAddress() + " is not a public address, and is not in ciconia.fetch.allow");
        }
    }

    /** It follows no redirect. The addresses that the resolver gives are the ones used, so a name cannot change its answer after a check. */
    public CloseableHttpClient client(Resolver direct) {
        return builder(direct).build();
    }

    /** For a server that the settings name, to which the address rule does not apply. Longer answers are cut off. */
    public CloseableHttpClient clientOfSettings(int mostBytes) {
        return builder(Network::resolve)
                .disableContentCompression()
                .addResponseInterceptorLast((response, details, context) -> {
                    if (response instanceof ClassicHttpResponse answer && answer.getEntity() != null) {
                        answer.setEntity(
                                new ByteArrayEntity(EntityUtils.toByteArray(answer.getEntity(), mostBytes), null));
                    }
                })
                .build();
    }

    /** For many calls on behalf of different citizens. Its connections are renewed each minute, so that it follows DNS. */
    CloseableHttpClient pooledClient() {
        return builder(this::allowedAddressesOf)
                .disableCookieManagement()
                .disableAuthCaching()
                .disableContentCompression()
                .evictExpiredConnections()
                .build();
    }

    private HttpClientBuilder builder(Resolver direct) {
        DnsResolver names = new DnsResolver() {
            @Override
            public InetAddress[] resolve(String host) throws UnknownHostException {
                return (proxy == null ? direct.resolve(host) : Network.resolve(host)).toArray(InetAddress[]::new);
            }

            @Override
            public String resolveCanonicalHostname(String host) {
                return host;
            }
        };
        HttpClientBuilder builder = HttpClients.custom()
                .setConnectionManager(PoolingHttpClientConnectionManagerBuilder.create()
                        .setDnsResolver(names)
                        .setMaxConnPerRoute(MOST_CONNECTIONS)
                        .setMaxConnTotal(MOST_CONNECTIONS)
                        .setTlsSocketStrategy(new DefaultClientTlsStrategy(tls()))
                        .setDefaultConnectionConfig(ConnectionConfig.custom()
                                .setConnectTimeout(Timeout.of(patience.dividedBy(3)))
                                .setSocketTimeout(Timeout.of(patience))
                                .setTimeToLive(Timeout.ofMinutes(1))
                                .setValidateAfterInactivity(Timeout.ofSeconds(1))
                                .build())
                        .build())
                .disableRedirectHandling()
                .disableAutomaticRetries();
        return proxy == null ? builder : builder.setProxy(HttpHost.create(proxy));
    }

    public SSLContext tls() {
        try {
            TrustManagerFactory usual = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            usual.init((KeyStore) null);
            KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
            store.load(null, null);
            for (X509Certificate authority : Stream.concat(
                            Stream.of(((X509TrustManager) usual.getTrustManagers()[0]).getAcceptedIssuers()),
                            authorities.stream())
                    .toList()) {
                store.setCertificateEntry(Certificates.fingerprint(authority), authority);
            }
            return SSLContexts.custom().loadTrustMaterial(store, null).build();
        } catch (GeneralSecurityException | IOException e) {
            throw new IllegalStateException(e);
        }
    }
}
