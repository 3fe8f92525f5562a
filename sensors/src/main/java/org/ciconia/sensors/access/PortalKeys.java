package org.ciconia.sensors.access;

import com.nimbusds.jose.jwk.source.JWKSource;
import com.nimbusds.jose.jwk.source.JWKSourceBuilder;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jose.util.DefaultResourceRetriever;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import javax.net.ssl.SSLSocketFactory;
import org.ciconia.identity.crypto.Pem;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.sensors.http.Transport;

/** The portal's public keys. They are fetched when first needed, so either server may start first. */
final class PortalKeys {
    private static final int TIMEOUT_MILLIS = 5000;
    private static final int MOST_BYTES = 64 * 1024;

    /** A key that the portal withdraws stops working within this time. A new one is fetched as soon as a token names it. */
    private static final Duration KEPT = Duration.ofMinutes(1);

    /** Tokens that name unknown keys must not turn us into a burden on the portal. */
    private static final Duration BETWEEN_FETCHES = Duration.ofSeconds(1);

    private PortalKeys() {}

    static JWKSource<SecurityContext> of(String issuer, PortalSettings portal) {
        URI keys = Objects.requireNonNullElseGet(portal.keys(), () -> URI.create(issuer + "/.well-known/jwks.json"));
        try {
            SSLSocketFactory tls = portal.ca() == null ? null : trusting(portal.ca());
            return JWKSourceBuilder.create(
                            keys.toURL(),
                            new DefaultResourceRetriever(TIMEOUT_MILLIS, TIMEOUT_MILLIS, MOST_BYTES, true, tls))
                    .cache(KEPT.toMillis(), 2L * TIMEOUT_MILLIS)
                    .refreshAheadCache(false)
                    .rateLimited(BETWEEN_FETCHES.toMillis())
                    .build();
        } catch (IOException e) {
            throw new InvalidInput("sensors.portal cannot be used: " + e.getMessage(), e);
        }
    }

    private static SSLSocketFactory trusting(File pem) {
        List<X509Certificate> authorities = Pem.certificates(pem.toPath());
        InvalidInput.unless(!authorities.isEmpty(), "sensors.portal.ca: " + pem + " holds no certificate");
        return Transport.trusting(authorities);
    }
}
