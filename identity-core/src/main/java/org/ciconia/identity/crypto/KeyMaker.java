package org.ciconia.identity.crypto;

import java.io.IOException;
import java.math.BigInteger;
import java.net.URI;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PublicKey;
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
import org.bouncycastle.asn1.x509.CRLDistPoint;
import org.bouncycastle.asn1.x509.DistributionPoint;
import org.bouncycastle.asn1.x509.DistributionPointName;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.asn1.x509.KeyUsage;
import org.bouncycastle.cert.X509v3CertificateBuilder;
import org.bouncycastle.cert.jcajce.JcaX509ExtensionUtils;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.ContentSigner;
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
        return make(name, pair("RSA", RSA_BITS), null, List.of());
    }

    /** A new node's key for messages: RSA, which every partner can use, with a far cheaper twin. */
    public Credential twinned(String name) {
        return withTwin(forMessages(name), name);
    }

    public Credential withTwin(Credential key, String name) {
        return key.withTwin(onCurve(name + " twin"));
    }

    /** Makes a message key on the curve P-256, which fewer products can use than RSA. */
    public Credential onCurve(String name) {
        return make(name, pair("EC", EC_BITS), null, List.of());
    }

    /** PKCS#10, as PEM. */
    public static String certificateRequest(Credential key, X500Principal subject) {
        try {
            return Certificates.pem(
                    "CERTIFICATE REQUEST",
                    new JcaPKCS10CertificationRequestBuilder(
                                    subject, key.certificate().getPublicKey())
                            .build(signerOf(key))
                            .getEncoded());
        } catch (IOException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Makes a self-signed TLS key for these host names and addresses. */
    public Credential forTls(String name, Collection<String> hosts) {
        return make(name, pair("EC", EC_BITS), null, hosts);
    }

    /** A country's trust anchor. */
    public Credential authority(String name) {
        KeyPair pair = pair("EC", EC_BITS);
        Instant from = start();
        return asAuthority(
                new Credential(pair.getPrivate(), List.of()), named(name), pair.getPublic(), from, from.plus(VALIDITY));
    }

    /**
     * The same authority, in a certificate that says what its key may sign. It begins a day before the old one, and so do
     * its signers: given both, the EU's node takes the one that was valid when the signer's certificate began.
     */
    public Credential withKeyUsage(Credential authority) {
        X509Certificate old = authority.certificate();
        return asAuthority(
                authority,
                subjectOf(authority),
                old.getPublicKey(),
                old.getNotBefore().toInstant().minus(Duration.ofDays(1)),
                old.getNotAfter().toInstant());
    }

    /** Makes a metadata signing key, in a certificate that names no revocation list. */
    public Credential forMetadata(String name, Credential authority) {
        return make(name, pair("EC", EC_BITS), authority, List.of());
    }

    /**
     * The same signing key, certified by the one that it will replace. An older EU node holds only one of our
     * certificates, and accepts it or one that its key issued. So it accepts this one both before and after it fetches.
     */
    public Credential succeeding(Credential next, Credential active) {
        X509Certificate own = next.certificate();
        try {
            X509v3CertificateBuilder builder = draft(
                            subjectOf(active),
                            subjectOf(next),
                            own.getPublicKey(),
                            own.getNotBefore().toInstant(),
                            own.getNotAfter().toInstant())
                    .addExtension(Extension.basicConstraints, true, new BasicConstraints(false));
            return new Credential(next.key(), signed(builder, active).subList(0, 1));
        } catch (IOException e) {
            throw new IllegalStateException(e);
        }
    }

    /** The same key, in a certificate that names the authority's revocation list. */
    public Credential certified(Credential signer, Credential authority, URI list) {
        PublicKey key = signer.certificate().getPublicKey();
        X509v3CertificateBuilder builder = draft(
                subjectOf(authority),
                subjectOf(signer),
                key,
                authority.certificate().getNotBefore().toInstant(),
                start().plus(VALIDITY));
        DistributionPointName point = new DistributionPointName(
                new GeneralNames(new GeneralName(GeneralName.uniformResourceIdentifier, list.toASCIIString())));
        try {
            builder.addExtension(Extension.basicConstraints, true, new BasicConstraints(false))
                    .addExtension(Extension.keyUsage, true, new KeyUsage(KeyUsage.digitalSignature))
                    .addExtension(
                            Extension.authorityKeyIdentifier,
                            false,
                            new JcaX509ExtensionUtils()
                                    .createAuthorityKeyIdentifier(
                                            authority.certificate().getPublicKey()))
                    .addExtension(Extension.cRLDistributionPoints, false, new CRLDistPoint(new DistributionPoint[] {
                        new DistributionPoint(point, null, null)
                    }));
            return new Credential(signer.key(), signed(builder, authority), signer.token());
        } catch (IOException | GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Signs certificates and revocation lists. */
    public static ContentSigner signerOf(Credential issuer) {
        JcaContentSignerBuilder signer = new JcaContentSignerBuilder(
                issuer.key().getAlgorithm().equals("EC") ? "SHA256withECDSA" : "SHA256withRSA");
        Optional.ofNullable(issuer.token()).ifPresent(signer::setProvider);
        try {
            return signer.build(issuer.key());
        } catch (OperatorCreationException e) {
            throw new IllegalStateException(e);
        }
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
    private Credential make(String name, KeyPair pair, @Nullable Credential issuer, Collection<String> hosts) {
        Instant from = start();
        X509v3CertificateBuilder builder = draft(
                issuer == null ? named(name) : subjectOf(issuer),
                named(name),
                pair.getPublic(),
                from,
                from.plus(VALIDITY));
        try {
            builder.addExtension(Extension.basicConstraints, true, new BasicConstraints(false));
            if (!hosts.isEmpty()) {
                builder.addExtension(Extension.subjectAlternativeName, false, alternativeNames(hosts));
            }
            return new Credential(
                    pair.getPrivate(),
                    signed(builder, issuer == null ? new Credential(pair.getPrivate(), List.of()) : issuer));
        } catch (IOException e) {
            throw new IllegalStateException("Cannot make a key for " + name, e);
        }
    }

    private static Credential asAuthority(Credential own, X500Name name, PublicKey key, Instant from, Instant until) {
        try {
            X509v3CertificateBuilder builder = draft(name, name, key, from, until)
                    .addExtension(Extension.basicConstraints, true, new BasicConstraints(true))
                    .addExtension(Extension.keyUsage, true, new KeyUsage(KeyUsage.keyCertSign | KeyUsage.cRLSign))
                    .addExtension(
                            Extension.subjectKeyIdentifier,
                            false,
                            new JcaX509ExtensionUtils().createSubjectKeyIdentifier(key));
            return new Credential(own.key(), signed(builder, own).subList(0, 1), own.token());
        } catch (IOException | GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    private static X509v3CertificateBuilder draft(
            X500Name issuer, X500Name subject, PublicKey key, Instant from, Instant until) {
        return new JcaX509v3CertificateBuilder(
                issuer, new BigInteger(1, Crypto.randomBytes(16)), Date.from(from), Date.from(until), subject, key);
    }

    /** The new certificate, then its issuers. */
    private static List<X509Certificate> signed(X509v3CertificateBuilder draft, Credential issuer) throws IOException {
        X509Certificate made = Certificates.decode(draft.build(signerOf(issuer)).getEncoded());
        return Stream.concat(Stream.of(made), issuer.chain().stream()).toList();
    }

    private Instant start() {
        return clock.instant().minus(Duration.ofDays(1));
    }

    private static X500Name named(String name) {
        return new X500NameBuilder().addRDN(BCStyle.CN, name).build();
    }

    private static X500Name subjectOf(Credential key) {
        return X500Name.getInstance(key.certificate().getSubjectX500Principal().getEncoded());
    }

    private static GeneralNames alternativeNames(Collection<String> hosts) {
        return new GeneralNames(hosts.stream()
                .map(host ->
                        new GeneralName(IPAddress.isValid(host) ? GeneralName.iPAddress : GeneralName.dNSName, host))
                .toArray(GeneralName[]::new));
    }
}
