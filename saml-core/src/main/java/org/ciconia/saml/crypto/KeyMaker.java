package org.ciconia.saml.crypto;

import java.io.IOException;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Date;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.security.auth.x500.X500Principal;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x500.X500NameBuilder;
import org.bouncycastle.asn1.x500.style.BCStyle;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.cert.X509v3CertificateBuilder;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.bouncycastle.pkcs.jcajce.JcaPKCS10CertificationRequestBuilder;
import org.bouncycastle.util.IPAddress;
import org.jspecify.annotations.Nullable;

/** Makes new keys, each with a certificate. */
public record KeyMaker(Clock clock) {
    private static final int RSA_BITS = 3072;
    private static final int EC_BITS = 256;
    private static final Duration VALIDITY = Duration.ofDays(3 * 365);

    /** For signing or encrypting messages. */
    public Credential forMessages(String name) {
        return make(name, pair("RSA", RSA_BITS), null, false, List.of());
    }

    /** The same on the curve P-256, which fewer products can use. */
    public Credential onCurve(String name) {
        return make(name, pair("EC", EC_BITS), null, false, List.of());
    }

    /** PKCS#10, as PEM. */
    public static String certificateRequest(Credential key, X500Principal subject) {
        JcaContentSignerBuilder signer = new JcaContentSignerBuilder(
                key.key().getAlgorithm().equals("EC") ? "SHA256withECDSA" : "SHA256withRSA");
        Optional.ofNullable(key.token()).ifPresent(signer::setProvider);
        try {
            return Certificates.pem(
                    "CERTIFICATE REQUEST",
                    new JcaPKCS10CertificationRequestBuilder(
                                    subject, key.certificate().getPublicKey())
                            .build(signer.build(key.key()))
                            .getEncoded());
        } catch (OperatorCreationException | IOException e) {
            throw new IllegalStateException(e);
        }
    }

    /** For these host names and addresses. Clients trust the certificate itself. */
    public Credential forTls(String name, Collection<String> hosts) {
        return make(name, pair("EC", EC_BITS), null, false, hosts);
    }

    /** A country's trust anchor. */
    public Credential authority(String name) {
        return make(name, pair("EC", EC_BITS), null, true, List.of());
    }

    public Credential forMetadata(String name, Credential authority) {
        return make(name, pair("EC", EC_BITS), authority, false, List.of());
    }

    private static KeyPair pair(String type, int bits) {
        Crypto.start();
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance(type);
            generator.initialize(bits);
            return generator.generateKeyPair();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    /** @param issuer absent for a certificate that signs itself */
    private Credential make(
            String name, KeyPair pair, @Nullable Credential issuer, boolean authority, Collection<String> hosts) {
        X500Name subject = new X500NameBuilder().addRDN(BCStyle.CN, name).build();
        Instant from = clock.instant().minus(Duration.ofDays(1));
        X509v3CertificateBuilder builder = new JcaX509v3CertificateBuilder(
                issuer == null
                        ? subject
                        : X500Name.getInstance(
                                issuer.certificate().getSubjectX500Principal().getEncoded()),
                new BigInteger(1, Crypto.randomBytes(16)),
                Date.from(from),
                Date.from(from.plus(VALIDITY)),
                subject,
                pair.getPublic());
        PrivateKey signingKey = issuer == null ? pair.getPrivate() : issuer.key();
        try {
            builder.addExtension(Extension.basicConstraints, true, new BasicConstraints(authority));
            if (!hosts.isEmpty()) {
                builder.addExtension(Extension.subjectAlternativeName, false, alternativeNames(hosts));
            }
            var signer = new JcaContentSignerBuilder(
                            signingKey.getAlgorithm().equals("EC") ? "SHA256withECDSA" : "SHA256withRSA")
                    .build(signingKey);
            Stream<X509Certificate> made =
                    Stream.of(Certificates.decode(builder.build(signer).getEncoded()));
            return new Credential(
                    pair.getPrivate(),
                    Stream.concat(made, issuer == null ? Stream.empty() : issuer.chain().stream())
                            .toList());
        } catch (OperatorCreationException | IOException e) {
            throw new IllegalStateException("Cannot make a key for " + name, e);
        }
    }

    private static GeneralNames alternativeNames(Collection<String> hosts) {
        return new GeneralNames(hosts.stream()
                .map(host ->
                        new GeneralName(IPAddress.isValid(host) ? GeneralName.iPAddress : GeneralName.dNSName, host))
                .toArray(GeneralName[]::new));
    }
}
