package org.ciconia.wallet.metadata;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.security.GeneralSecurityException;
import java.security.cert.X509Certificate;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x500.style.BCStyle;
import org.ciconia.identity.crypto.Certificates;
import org.ciconia.identity.model.Country;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.identity.problem.Refusal;

/** Reads the certificates that a scheme lists as anchors, and tells facts about them. */
final class Anchors {
    private static final Pattern PEM = Pattern.compile("-----BEGIN CERTIFICATE-----([^-]*+)-----END CERTIFICATE-----");
    private static final Pattern OF_MOCK = Pattern.compile("(?i)\\bCiconia (test|mock|demo)\\b");
    private static final int KEY_CERT_SIGN = 5;

    private Anchors() {}

    /** @param text PEM, or the base64 of one certificate. No message quotes it, as it may be a key. */
    static List<X509Certificate> in(String text) {
        InvalidInput.unless(!text.contains("PRIVATE KEY"), "anchors holds a private key. Give only certificates");
        List<String> blocks =
                PEM.matcher(text).results().map(block -> block.group(1)).toList();
        try {
            return (blocks.isEmpty() ? List.of(text) : blocks)
                    .stream()
                            .map(block ->
                                    Certificates.decode(Base64.getDecoder().decode(block.replaceAll("\\s", ""))))
                            .toList();
        } catch (IllegalArgumentException e) {
            throw new InvalidInput("each of anchors must be a certificate, as PEM or as its base64", e);
        }
    }

    /** PEM, or the DER sequence that a certificate begins with. */
    static boolean isCertificateFile(byte[] document) {
        String text = new String(document, ISO_8859_1);
        return text.startsWith("0\u0082") || (text.contains("-----BEGIN ") && !text.contains("{"));
    }

    static boolean isAuthority(X509Certificate anchor) {
        return anchor.getBasicConstraints() >= 0
                && (anchor.getKeyUsage() == null || anchor.getKeyUsage()[KEY_CERT_SIGN]);
    }

    static boolean isOfMock(X509Certificate anchor) {
        return OF_MOCK.matcher(anchor.getSubjectX500Principal().getName()).find();
    }

    static Optional<Country> countryOf(X509Certificate anchor) {
        return Stream.of(X500Name.getInstance(anchor.getSubjectX500Principal().getEncoded())
                        .getRDNs(BCStyle.C))
                .map(part -> part.getFirst().getValue().toString())
                .filter(code -> code.matches("[A-Za-z]{2}"))
                .map(Country::of)
                .findFirst();
    }

    /** Whether a certificate that leads to one of them may lead to the other too. */
    static boolean overlap(X509Certificate one, X509Certificate other) {
        return one.getPublicKey().equals(other.getPublicKey()) || issued(one, other) || issued(other, one);
    }

    static String nameOf(X509Certificate anchor) {
        return Refusal.oneLine(anchor.getSubjectX500Principal());
    }

    private static boolean issued(X509Certificate issuer, X509Certificate certificate) {
        if (!certificate.getIssuerX500Principal().equals(issuer.getSubjectX500Principal())) {
            return false;
        }
        try {
            certificate.verify(issuer.getPublicKey());
            return true;
        } catch (GeneralSecurityException e) {
            return false;
        }
    }
}
