package org.ciconia.wallet.metadata;

import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.identity.keys.AccessCertificates;
import org.ciconia.identity.problem.Finding;
import org.ciconia.wallet.party.PidIssuer;
import org.jspecify.annotations.Nullable;

/** Finds what has expired, or soon will, among the certificates that a scheme's logins rest on. */
public record ExpiryCheck(Instant now) {
    private static final Duration NOTICE = Duration.ofDays(30);
    private static final String ANCHOR = "pid-anchor-expiry";
    private static final String ACCESS = "access-certificate-expiry";

    /** An expired anchor is an error only if the scheme has no other. */
    public List<Finding> ofAnchors(List<PidIssuer> issuers) {
        boolean anyLeft = issuers.stream()
                .flatMap(issuer -> issuer.anchors().stream())
                .anyMatch(anchor -> anchor.getNotAfter().toInstant().isAfter(now));
        return issuers.stream()
                .flatMap(issuer -> issuer.anchors().stream()
                        .flatMap(anchor -> fault(anchor).stream()
                                .map(fault -> "The anchor " + Anchors.nameOf(anchor) + " of " + issuer.id() + fault)))
                .map(message -> anyLeft ? Finding.warning(ANCHOR, message) : Finding.error(ANCHOR, message))
                .toList();
    }

    public Optional<Finding> ofAccess(@Nullable Credential access) {
        if (access == null) {
            return Optional.of(Finding.error(
                    "access-certificate-missing", "The node has no access certificate, so it cannot ask any wallet."));
        }
        Instant end = AccessCertificates.endOf(access);
        return ending(end)
                .map(fault -> "The node's access certificate" + fault)
                .map(message -> end.isAfter(now) ? Finding.warning(ACCESS, message) : Finding.error(ACCESS, message));
    }

    public Optional<Finding> ofRegistration(@Nullable String certificate) {
        return Stream.ofNullable(certificate)
                .flatMap(jwt -> RegistrationCertificates.endOf(jwt).stream())
                .flatMap(end -> ending(end).stream())
                .map(fault ->
                        Finding.warning("registration-certificate-expiry", "Its registration certificate" + fault))
                .findFirst();
    }

    private Optional<String> fault(X509Certificate anchor) {
        Instant start = anchor.getNotBefore().toInstant();
        return start.isAfter(now)
                ? Optional.of(" is valid only from " + start + ".")
                : ending(anchor.getNotAfter().toInstant());
    }

    private Optional<String> ending(Instant end) {
        return end.isAfter(now.plus(NOTICE))
                ? Optional.empty()
                : Optional.of((end.isAfter(now) ? " expires at " : " expired at ") + end + ".");
    }
}
