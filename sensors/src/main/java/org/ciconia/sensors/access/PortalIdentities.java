package org.ciconia.sensors.access;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.KeySourceException;
import com.nimbusds.jose.jwk.source.RateLimitReachedException;
import com.nimbusds.jose.proc.BadJOSEException;
import com.nimbusds.jose.proc.JWSVerificationKeySelector;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.proc.DefaultJWTClaimsVerifier;
import com.nimbusds.jwt.proc.DefaultJWTProcessor;
import com.nimbusds.jwt.proc.JWTProcessor;
import java.text.ParseException;
import java.time.Clock;
import java.util.Date;
import java.util.Optional;
import java.util.Set;
import org.ciconia.sensors.text.Problem;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;

/** Verifies the portal's word that a citizen has signed in for this service. */
@Component
final class PortalIdentities {
    private static final Logger LOG = LoggerFactory.getLogger(PortalIdentities.class);
    private static final int CLOCK_SKEW_SECONDS = 30;

    private final Optional<JWTProcessor<SecurityContext>> processor;

    PortalIdentities(PortalSettings portal, Clock clock) {
        processor = portal.issuer().map(issuer -> processor(issuer, portal, clock));
    }

    Reader verify(String jwt) {
        try {
            JWTClaimsSet claims = processor
                    .orElseThrow(() -> refused("sensors.portal.url is not set"))
                    .process(jwt, null);
            return new Reader(Optional.ofNullable(claims.getStringClaim("locale")));
        } catch (RateLimitReachedException e) {
            throw new Problem(HttpStatus.SERVICE_UNAVAILABLE, "portal-keys-unavailable");
        } catch (KeySourceException e) {
            LOG.warn("The portal's keys cannot be fetched: {}", e.getMessage());
            throw new Problem(HttpStatus.SERVICE_UNAVAILABLE, "portal-keys-unavailable");
        } catch (BadJOSEException e) {
            throw refused(String.valueOf(e.getMessage()));
        } catch (ParseException | JOSEException e) {
            throw refused("it is no signed JWT");
        }
    }

    private static Problem refused(String reason) {
        // The reason may quote the sender.
        LOG.info("A Ciconia-Identity was refused: {}", reason.replaceAll("\\p{Cntrl}", " "));
        return new Problem(HttpStatus.UNAUTHORIZED, "identity-refused");
    }

    private static JWTProcessor<SecurityContext> processor(String issuer, PortalSettings portal, Clock clock) {
        JWTClaimsSet fromPortal = new JWTClaimsSet.Builder().issuer(issuer).build();
        DefaultJWTClaimsVerifier<SecurityContext> claims =
                new DefaultJWTClaimsVerifier<>(portal.service(), fromPortal, Set.of("sub", "exp")) {
                    @Override
                    protected Date currentTime() {
                        return Date.from(clock.instant());
                    }
                };
        claims.setMaxClockSkew(CLOCK_SKEW_SECONDS);
        DefaultJWTProcessor<SecurityContext> processor = new DefaultJWTProcessor<>();
        processor.setJWSKeySelector(new JWSVerificationKeySelector<>(
                Set.of(JWSAlgorithm.ES256, JWSAlgorithm.RS256), PortalKeys.of(issuer, portal)));
        processor.setJWTClaimsSetVerifier(claims);
        return processor;
    }
}
