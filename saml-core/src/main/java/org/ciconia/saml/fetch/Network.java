package org.ciconia.saml.fetch;

import org.ciconia.saml.crypto.Certificates;
import java.util.Comparator;
import java.time.Duration;
import java.security.GeneralSecurityException;
import java.io.IOException;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.security.KeyStore;
import java.util.List;
import org.jspecify.annotations.Nullable;
import javax.net.ssl.SSLContext;
import org.apache.hc.core5.ssl.SSLContexts;
import java.util.stream.Stream;
import java.net.URI;
import java.net.UnknownHostException;
import java.security.cert.X509Certificate;

import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;

/**
 * The way out to other parties' servers.
 *
 * @param authorities trusted beside the usual ones
 * @param patience for one whole fetch
 */
public record Network(AddressRule addresses, @Nullable URI proxy, List<X509Certificate> authorities, Duration patience) {
    public static final Duration PATIENCE = Duration.ofSeconds(30);

    /** IPv6 first. Like a browser, and unlike many hosts files, this gives localhost both loopback addresses (RFC 6761). */
    public static List<InetAddress> resolve(String host) throws UnknownHostException {
        if (host.equals("localhost") || host.endsWith(".localhost")) {
            return List.of(InetAddress.getAllByName("::1")[0], InetAddress.getAllByName("127.0.0.1")[0]);
        }
        return Stream.of(InetAddress.getAllByName(host)).sorted(Comparator.comparing(address -> address instanceof Inet4Address)).toList();
    }

    public SSLContext tls() {
        try {
            TrustManagerFactory usual = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            usual.init((KeyStore) null);
            KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
            store.load(null, null);
            for (X509Certificate authority : Stream.concat(Stream.of(((X509TrustManager) usual.getTrustManagers()[0]).getAcceptedIssuers()), authorities.stream()).toList()) {
                store.setCertificateEntry(Certificates.fingerprint(authority), authority);
            }
            return SSLContexts.custom().loadTrustMaterial(store, null).build();
        } catch (GeneralSecurityException | IOException e) {
            throw new IllegalStateException(e);
        }
    }
}
