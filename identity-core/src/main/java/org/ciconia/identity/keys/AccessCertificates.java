package org.ciconia.identity.keys;

import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import org.ciconia.identity.crypto.Certificates;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.identity.problem.InvalidInput;

/** What wallets demand of the certificate under which we sign requests to them. */
public final class AccessCertificates {
    private static final String P_256 = "EC 256";
    private static final int DIGITAL_SIGNATURE = 0;

    private AccessCertificates() {}

    /** Whatever does not depend on the time. */
    public static Credential requireSound(Credential key) {
        X509Certificate certificate = key.certificate();
        requireOnP256(key);
        InvalidInput.unless(
                !KeyFolder.isSelfSigned(key),
                "the access certificate is self-signed, and wallets take only one that their registrar has issued."
                        + " Send the registrar what 'keys request' prints, and give its answer to 'keys import-chain'");
        InvalidInput.unless(
                certificate.getKeyUsage() == null || certificate.getKeyUsage()[DIGITAL_SIGNATURE],
                "the access certificate's key usage lacks digitalSignature, so it may not sign requests");
        List<X509Certificate> chain = key.chain();
        for (int i = 1; i < chain.size(); i++) {
            InvalidInput.unless(
                    Authority.issued(chain.get(i), chain.get(i - 1)),
                    "certificate " + (i + 1) + " of the chain has not issued the one before it."
                            + " List the access certificate first, and then each one's issuer");
        }
        return key;
    }

    /** A chain ends with the first of its certificates that does. */
    public static Instant endOf(Credential key) {
        return key.chain().stream()
                .map(certificate -> certificate.getNotAfter().toInstant())
                .min(Comparator.naturalOrder())
                .orElseThrow();
    }

    public static void requireUnexpired(Credential key, Instant now) {
        InvalidInput.unless(
                endOf(key).isAfter(now),
                "the access certificate or one of its issuers expired at " + endOf(key)
                        + ". Ask the registrar for a new one");
    }

    static boolean hasBegun(Credential key, Instant now) {
        return !key.certificate().getNotBefore().toInstant().isAfter(now);
    }

    static void requireBegun(Credential key, Instant now) {
        InvalidInput.unless(
                hasBegun(key, now),
                "the access certificate is valid only from "
                        + key.certificate().getNotBefore().toInstant() + ", and wallets would refuse it until then");
    }

    static void requireOnP256(Credential key) {
        String type = Certificates.keyOf(key.certificate());
        InvalidInput.unless(
                type.equals(P_256),
                "an access key must be on the curve P-256, as wallets expect ES256. This is " + type);
    }
}
