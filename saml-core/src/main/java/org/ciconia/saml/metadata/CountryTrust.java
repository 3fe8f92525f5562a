package org.ciconia.saml.metadata;

import java.security.GeneralSecurityException;
import java.security.cert.CertPathBuilder;
import java.security.cert.CertStore;
import java.security.cert.CollectionCertStoreParameters;
import java.security.cert.PKIXBuilderParameters;
import java.security.cert.PKIXCertPathBuilderResult;
import java.security.cert.TrustAnchor;
import java.security.cert.X509CertSelector;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.Comparator;
import java.util.Date;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bouncycastle.asn1.oiw.OIWObjectIdentifiers;
import org.bouncycastle.asn1.pkcs.RSASSAPSSparams;
import org.ciconia.identity.crypto.Certificates;
import org.ciconia.identity.crypto.SignatureAlgorithm.Trust;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.saml.crypto.CipherSuite;
import org.ciconia.saml.crypto.XmlSignatures;
import org.ciconia.saml.xml.Xml;

/**
 * One country's trust anchors, and the chains that lead to them. Revocation is checked afterwards, link by link.
 *
 * @param pkcs1 admits certificates signed with RSA PKCS#1, which eIDAS forbids and the EU's own node accepts
 */
public record CountryTrust(List<X509Certificate> anchors, boolean pkcs1) {

    private static final Pattern CERTIFICATE_SIGNATURES = Pattern.compile("RSASSA-PSS|SHA(256|384|512)withECDSA");
    private static final Pattern PKCS1 = Pattern.compile("SHA(256|384|512)withRSA");

    /** Verifies the signature with the leaf of its own certificates, and returns those certificates. */
    public static List<X509Certificate> signersOf(Xml metadata) {
        List<X509Certificate> offered = XmlSignatures.certificatesIn(metadata);
        XmlSignatures.verify(metadata, new Trust(List.of(leafOf(offered)), CipherSuite.EIDAS.signatures()));
        return offered;
    }

    public List<X509Certificate> chainOf(Xml metadata, Instant now) {
        return chainOf(signersOf(metadata), now);
    }

    /** @param offered from {@link #signersOf} */
    public List<X509Certificate> chainOf(List<X509Certificate> offered, Instant now) {
        List<X509Certificate> path = pathFrom(leafOf(offered), offered, now);
        path.forEach(certificate -> requireSound(certificate, now));
        path.subList(0, path.size() - 1).forEach(this::requireStrongSignature);
        return path;
    }

    private static X509Certificate leafOf(List<X509Certificate> offered) {
        return Certificates.leafOf(offered).orElseThrow(() -> untrusted("a signature with its certificate", "none"));
    }

    /** From the signer to an anchor, both included. An anchor may be the signer itself. */
    private List<X509Certificate> pathFrom(X509Certificate signer, List<X509Certificate> offered, Instant now) {
        if (anchors.contains(signer)) {
            return List.of(signer);
        }
        // A signer that is trusted directly stays so when its key is certified anew.
        Optional<X509Certificate> sameKey = anchors.stream()
                .filter(anchor -> anchor.getPublicKey().equals(signer.getPublicKey()))
                .max(Comparator.comparing(X509Certificate::getNotAfter));
        if (sameKey.isPresent()) {
            return List.of(sameKey.get());
        }
        try {
            X509CertSelector target = new X509CertSelector();
            target.setCertificate(signer);
            PKIXBuilderParameters rules = new PKIXBuilderParameters(
                    anchors.stream()
                            .map(anchor -> new TrustAnchor(anchor, null))
                            .collect(Collectors.toSet()),
                    target);
            rules.addCertStore(CertStore.getInstance("Collection", new CollectionCertStoreParameters(offered)));
            rules.setDate(Date.from(now));
            // The JDK's own check would fetch outside the address rules.
            rules.setRevocationEnabled(false);
            PKIXCertPathBuilderResult built = (PKIXCertPathBuilderResult)
                    CertPathBuilder.getInstance("PKIX").build(rules);
            return Stream.concat(
                            built.getCertPath().getCertificates().stream().map(X509Certificate.class::cast),
                            Stream.of(built.getTrustAnchor().getTrustedCert()))
                    .toList();
        } catch (GeneralSecurityException e) {
            throw untrusted(
                    "a valid chain to a trust anchor of that country",
                    "none from " + nameOf(signer) + ", which is valid until "
                            + signer.getNotAfter().toInstant());
        }
    }

    private static void requireSound(X509Certificate certificate, Instant now) {
        if (now.isBefore(certificate.getNotBefore().toInstant())
                || now.isAfter(certificate.getNotAfter().toInstant())) {
            throw untrusted(
                    "a certificate that is valid now",
                    nameOf(certificate) + ", valid until "
                            + certificate.getNotAfter().toInstant());
        }
        if (!Certificates.isStrongEnough(certificate, CipherSuite.EIDAS.leastRsaBits())) {
            throw untrusted(
                    "RSA of 3072 bits, or a NIST or Brainpool curve",
                    Certificates.keyOf(certificate) + " in " + nameOf(certificate));
        }
    }

    private void requireStrongSignature(X509Certificate certificate) {
        if (PKCS1.matcher(certificate.getSigAlgName()).matches()) {
            if (!pkcs1) {
                throw untrusted(
                        "certificates signed with RSA-PSS or ECDSA, or else the setting "
                                + "allow-pkcs1-certificates for this peer",
                        certificate.getSigAlgName() + " on " + nameOf(certificate));
            }
        } else if (!CERTIFICATE_SIGNATURES.matcher(certificate.getSigAlgName()).matches()
                || isPssWithSha1(certificate)) {
            throw untrusted(
                    "certificates signed with RSA-PSS or ECDSA over SHA-2",
                    certificate.getSigAlgName() + " on " + nameOf(certificate));
        }
    }

    private static boolean isPssWithSha1(X509Certificate certificate) {
        return certificate.getSigAlgName().equals("RSASSA-PSS")
                && RSASSAPSSparams.getInstance(certificate.getSigAlgParams())
                        .getHashAlgorithm()
                        .getAlgorithm()
                        .equals(OIWObjectIdentifiers.idSHA1);
    }

    private static String nameOf(X509Certificate certificate) {
        return certificate.getSubjectX500Principal().getName();
    }

    private static Refusal untrusted(String expected, String actual) {
        return new Refusal(ErrorCode.METADATA_NOT_TRUSTED, expected, actual);
    }
}
