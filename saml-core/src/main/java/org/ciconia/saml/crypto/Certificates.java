package org.ciconia.saml.crypto;

import java.io.ByteArrayInputStream;
import java.math.BigInteger;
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
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bouncycastle.asn1.nist.NISTNamedCurves;
import org.ciconia.saml.problem.Problem;
import org.ciconia.saml.problem.Refusal;
import org.ciconia.saml.xml.Ns;
import org.ciconia.saml.xml.Xml;

/** Encodes, decodes and describes certificates. */
public final class Certificates {
    private static final Set<BigInteger> CURVE_ORDERS = Stream.of("P-256", "P-384", "P-521")
            .map(name -> NISTNamedCurves.getByName(name).getN())
            .collect(Collectors.toSet());

    private Certificates() {}

    public static X509Certificate decode(byte[] encoded) {
        try {
            return (X509Certificate)
                    CertificateFactory.getInstance("X.509").generateCertificate(new ByteArrayInputStream(encoded));
        } catch (CertificateException e) {
            throw new IllegalArgumentException("not an X.509 certificate", e);
        }
    }

    /** Those in a KeyInfo. */
    public static List<X509Certificate> in(Xml keyInfo) {
        try {
            return keyInfo.inside(Ns.DS, "X509Data", Ns.DS, "X509Certificate").stream()
                    .map(Xml::text)
                    // Real service lists have empty ones, for a node whose certificate is not known yet.
                    .filter(text -> !text.isEmpty())
                    .map(text -> decode(Base64.getMimeDecoder().decode(text)))
                    .toList();
        } catch (IllegalArgumentException e) {
            throw new Refusal(Problem.METADATA_INVALID, "a certificate in X509Certificate", "something else");
        }
    }

    /** The one that issued none of the others: in a KeyInfo, a chain may stand in any order. */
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

    /** Neither the JDK nor the native provider computes on others, such as Brainpool. */
    public static boolean isOnKnownCurve(X509Certificate certificate) {
        return certificate.getPublicKey() instanceof ECPublicKey ec
                && CURVE_ORDERS.contains(ec.getParams().getOrder());
    }

    /** Such as "RSA 3072". */
    public static String keyOf(X509Certificate certificate) {
        String type = certificate.getPublicKey().getAlgorithm();
        return type + " " + bits(certificate)
                + (type.equals("EC") && !isOnKnownCurve(certificate) ? " on an unsupported curve" : "");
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
