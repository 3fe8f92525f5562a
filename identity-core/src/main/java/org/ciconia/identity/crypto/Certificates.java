package org.ciconia.identity.crypto;

import java.io.ByteArrayInputStream;
import java.security.PublicKey;
import java.security.cert.CertificateEncodingException;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.interfaces.ECPublicKey;
import java.security.interfaces.RSAPublicKey;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import org.ciconia.identity.crypto.Brainpool.Curve;
import org.ciconia.identity.problem.InvalidInput;

/** Encodes, decodes and describes certificates. */
public final class Certificates {
    static {
        // The providers must be in place before anyone checks the certificate's signature.
        Crypto.start();
    }

    private Certificates() {}

    public static X509Certificate decode(byte[] encoded) {
        try {
            return (X509Certificate)
                    CertificateFactory.getInstance("X.509").generateCertificate(new ByteArrayInputStream(encoded));
        } catch (CertificateException e) {
            throw new InvalidInput("not an X.509 certificate", e);
        }
    }

    /** The leaf is the certificate that issued none of the others. A KeyInfo may list a chain in any order. */
    public static Optional<X509Certificate> leafOf(List<X509Certificate> chain) {
        return chain.stream()
                .filter(one -> chain.stream()
                        .noneMatch(other -> !other.getIssuerX500Principal().equals(other.getSubjectX500Principal())
                                && other.getIssuerX500Principal().equals(one.getSubjectX500Principal())))
                .findFirst();
    }

    /** Zero for a key that is neither RSA nor EC. */
    public static int bits(X509Certificate certificate) {
        PublicKey key = certificate.getPublicKey();
        return key instanceof RSAPublicKey rsa
                ? rsa.getModulus().bitLength()
                : key instanceof ECPublicKey ec ? ec.getParams().getOrder().bitLength() : 0;
    }

    /** P-256, P-384 or P-521, or brainpoolP256r1, P384r1 or P512r1. */
    public static boolean isOnKnownCurve(X509Certificate certificate) {
        return Curve.of(certificate.getPublicKey()).isPresent();
    }

    public static boolean isStrongEnough(X509Certificate certificate, int leastRsaBits) {
        return certificate.getPublicKey() instanceof RSAPublicKey
                ? bits(certificate) >= leastRsaBits
                : isOnKnownCurve(certificate);
    }

    /** Such as "RSA 3072". */
    public static String keyOf(X509Certificate certificate) {
        String type = certificate.getPublicKey().getAlgorithm();
        String curve = Curve.of(certificate.getPublicKey())
                .map(known -> known.isBrainpool() ? " on " + known.standardName() : "")
                .orElse(type.equals("EC") ? " on an unsupported curve" : "");
        return type + " " + bits(certificate) + curve;
    }

    public static String base64(X509Certificate certificate) {
        return Base64.getEncoder().encodeToString(der(certificate));
    }

    public static String fingerprint(X509Certificate certificate) {
        return HexFormat.of().formatHex(Crypto.sha256(der(certificate)));
    }

    public static String pem(X509Certificate certificate) {
        return pem("CERTIFICATE", der(certificate));
    }

    static String pem(String label, byte[] der) {
        String body = Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(der);
        return "-----BEGIN " + label + "-----\n" + body + "\n-----END " + label + "-----\n";
    }

    private static byte[] der(X509Certificate certificate) {
        try {
            return certificate.getEncoded();
        } catch (CertificateEncodingException e) {
            throw new IllegalStateException(e);
        }
    }
}
