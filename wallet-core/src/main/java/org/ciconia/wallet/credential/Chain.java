package org.ciconia.wallet.credential;

import java.security.GeneralSecurityException;
import java.security.cert.CertPathValidator;
import java.security.cert.CertificateFactory;
import java.security.cert.PKIXParameters;
import java.security.cert.TrustAnchor;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.Base64;
import java.util.Date;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.ciconia.identity.crypto.Certificates;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.wallet.party.PidIssuer;

/** The certificates in a token's {@code x5c}, the signer's first. They count only as far as they lead to a registered anchor. */
public record Chain(List<X509Certificate> certificates) {
    private static final int LONGEST = 5;
    private static final int DIGITAL_SIGNATURE = 0;

    public static Chain of(Jws token) {
        List<String> encoded = token.header().texts("x5c");
        if (encoded.isEmpty() || encoded.size() > LONGEST) {
            throw untrusted("1 to " + LONGEST + " certificates in the x5c of " + token.what(), encoded.size());
        }
        try {
            return new Chain(encoded.stream().map(Chain::decode).toList());
        } catch (IllegalArgumentException e) {
            throw untrusted("certificates in the x5c of " + token.what(), "something else");
        }
    }

    public X509Certificate signer() {
        return certificates.get(0);
    }

    /** If two issuers fit, one could pass as the other, and take over its citizens' identifiers. */
    public PidIssuer issuerAmong(List<PidIssuer> issuers, Instant now) {
        requireUsableSigner(now);
        List<PidIssuer> anchored =
                issuers.stream().filter(issuer -> leadsTo(issuer, now)).toList();
        if (anchored.isEmpty()) {
            throw notAnchored("this scheme");
        }
        List<PidIssuer> named = anchored.stream()
                .filter(issuer -> issuer.signsAs(signer().getSubjectX500Principal()))
                .toList();
        if (named.isEmpty()) {
            throw untrusted(
                    "the signer that is registered for " + ids(anchored) + ", "
                            + anchored.stream().map(PidIssuer::signerName).toList(),
                    signer().getSubjectX500Principal());
        }
        if (named.size() > 1) {
            throw untrusted("a certificate that fits one issuer", "one that fits " + ids(named));
        }
        return named.get(0);
    }

    public void requireStatusSignerOf(PidIssuer issuer, Instant now) {
        requireUsableSigner(now);
        if (!leadsTo(issuer, now)) {
            throw notAnchored(issuer.id());
        }
        if (!issuer.signsStatusAs(signer().getSubjectX500Principal())) {
            throw untrusted(
                    "the signer or statusSigner that is registered for " + issuer.id() + ", " + issuer.statusSigners(),
                    signer().getSubjectX500Principal());
        }
    }

    private void requireUsableSigner(Instant now) {
        X509Certificate signer = signer();
        if (signer.getSubjectX500Principal().equals(signer.getIssuerX500Principal())) {
            throw untrusted("a signer's certificate from an authority", "a self-signed one");
        }
        if (!isValid(signer, now)) {
            throw untrusted(
                    "a signer's certificate that is valid now",
                    "one from " + signer.getNotBefore().toInstant() + " to "
                            + signer.getNotAfter().toInstant());
        }
        if (signer.getKeyUsage() != null && !signer.getKeyUsage()[DIGITAL_SIGNATURE]) {
            throw untrusted("a signer's certificate with the key usage digitalSignature", "one without");
        }
    }

    /** An anchor is an authority anywhere along the chain, or the signer's own certificate. */
    private boolean leadsTo(PidIssuer issuer, Instant now) {
        // PKIX takes an anchor as it is, even one that has expired or may issue nothing.
        Set<TrustAnchor> authorities = issuer.anchors().stream()
                .filter(anchor -> isValid(anchor, now) && anchor.getBasicConstraints() >= 0)
                .map(anchor -> new TrustAnchor(anchor, null))
                .collect(Collectors.toSet());
        return issuer.anchors().contains(signer())
                || IntStream.rangeClosed(1, certificates.size())
                        .anyMatch(length -> isPath(certificates.subList(0, length), authorities, now));
    }

    private static boolean isPath(List<X509Certificate> path, Set<TrustAnchor> anchors, Instant now) {
        try {
            PKIXParameters parameters = new PKIXParameters(anchors);
            parameters.setDate(Date.from(now));
            parameters.setRevocationEnabled(false);
            CertPathValidator.getInstance("PKIX")
                    .validate(CertificateFactory.getInstance("X.509").generateCertPath(path), parameters);
            return true;
        } catch (GeneralSecurityException e) {
            return false;
        }
    }

    private static X509Certificate decode(String base64) {
        return Certificates.decode(Base64.getDecoder().decode(base64));
    }

    private static boolean isValid(X509Certificate certificate, Instant now) {
        return !now.isBefore(certificate.getNotBefore().toInstant())
                && !now.isAfter(certificate.getNotAfter().toInstant());
    }

    private Refusal notAnchored(String owner) {
        return untrusted(
                "a valid chain to a current anchor of " + owner,
                "one that ends at " + certificates.get(certificates.size() - 1).getIssuerX500Principal());
    }

    private static List<String> ids(List<PidIssuer> issuers) {
        return issuers.stream().map(PidIssuer::id).toList();
    }

    private static Refusal untrusted(String expected, Object actual) {
        return new Refusal(ErrorCode.PID_ISSUER_UNTRUSTED, expected, actual);
    }
}
