package org.ciconia.saml.metadata;

import java.security.GeneralSecurityException;
import java.security.cert.CertPathBuilder;
import java.security.cert.CertStore;
import java.security.cert.CertificateEncodingException;
import java.security.cert.CollectionCertStoreParameters;
import java.security.cert.PKIXBuilderParameters;
import java.security.cert.PKIXCertPathBuilderResult;
import java.security.cert.TrustAnchor;
import java.security.cert.X509CRL;
import java.security.cert.X509CertSelector;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bouncycastle.asn1.oiw.OIWObjectIdentifiers;
import org.bouncycastle.asn1.pkcs.RSASSAPSSparams;
import org.bouncycastle.asn1.x509.AccessDescription;
import org.bouncycastle.asn1.x509.AuthorityInformationAccess;
import org.bouncycastle.asn1.x509.CRLDistPoint;
import org.bouncycastle.asn1.x509.Extensions;
import org.bouncycastle.cert.jcajce.JcaX509CertificateHolder;
import org.ciconia.saml.crypto.Certificates;
import org.ciconia.saml.crypto.Suite;
import org.ciconia.saml.crypto.Trust;
import org.ciconia.saml.crypto.XmlSignatures;
import org.ciconia.saml.model.Level;
import org.ciconia.saml.party.Policy;
import org.ciconia.saml.problem.Problem;
import org.ciconia.saml.problem.Refusal;
import org.ciconia.saml.profile.EidasProfile;
import org.ciconia.saml.xml.Xml;

/**
 * One country's trust anchors, and the revocation lists that the operator has supplied. Nothing is fetched: a URL in a
 * certificate is the sender's choice, not the operator's.
 */
public record CountryTrust(List<X509Certificate> anchors, List<X509CRL> revocationLists) {

    private static final Pattern CERTIFICATE_SIGNATURES = Pattern.compile("RSASSA-PSS|SHA(256|384|512)withECDSA");
    private static final Policy EIDAS = Policy.defaultFor(new EidasProfile(), Level.MINIMAL);

    public void verify(Xml metadata, Instant now) {
        List<X509Certificate> path = chainOf(metadata, now);
        for (int i = 0; i + 1 < path.size(); i++) {
            requireUnrevoked(path.get(i), path.get(i + 1), now);
        }
        // A service list makes anchors of signers, which their country's root can still revoke.
        X509Certificate anchor = path.get(path.size() - 1);
        Stream.concat(anchors.stream(), XmlSignatures.certificatesIn(metadata).stream())
                .filter(issuer -> !issuer.equals(anchor)
                        && issuer.getSubjectX500Principal().equals(anchor.getIssuerX500Principal()))
                .forEach(issuer -> refuseRevoked(anchor, issuer));
    }

    /** Everything but revocation. */
    public List<X509Certificate> chainOf(Xml metadata, Instant now) {
        List<X509Certificate> offered = XmlSignatures.certificatesIn(metadata);
        X509Certificate signer =
                Certificates.leafOf(offered).orElseThrow(() -> untrusted("a signature with its certificate", "none"));
        XmlSignatures.verify(metadata, new Trust(List.of(signer), Suite.EIDAS.signatures()));
        List<X509Certificate> path = pathFrom(signer, offered, now);
        path.forEach(certificate -> requireSound(certificate, now));
        path.subList(0, path.size() - 1).forEach(CountryTrust::requireStrongSignature);
        return path;
    }

    /** From the signer to an anchor, both included. An anchor may be the signer itself. */
    private List<X509Certificate> pathFrom(X509Certificate signer, List<X509Certificate> offered, Instant now) {
        if (anchors.contains(signer)) {
            return List.of(signer);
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
            // Checked below, from files alone.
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
        if (!EIDAS.isStrongEnough(certificate)) {
            throw untrusted(
                    "RSA of 3072 bits or a NIST curve", Certificates.keyOf(certificate) + " in " + nameOf(certificate));
        }
    }

    private static void requireStrongSignature(X509Certificate certificate) {
        if (!CERTIFICATE_SIGNATURES.matcher(certificate.getSigAlgName()).matches() || isPssWithSha1(certificate)) {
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

    private void requireUnrevoked(X509Certificate certificate, X509Certificate issuer, Instant now) {
        List<X509CRL> lists =
                revocationLists.stream().filter(list -> isBy(issuer, list)).toList();
        refuseRevoked(certificate, issuer);
        if (canBeRevoked(certificate) && lists.stream().noneMatch(list -> isWholeAndCurrent(list, now))) {
            throw untrusted(
                    "a current revocation list from " + nameOf(issuer),
                    lists.isEmpty() ? "none" : "only outdated or partial ones");
        }
    }

    private void refuseRevoked(X509Certificate certificate, X509Certificate issuer) {
        if (revocationLists.stream().anyMatch(list -> isBy(issuer, list) && list.isRevoked(certificate))) {
            throw untrusted("a certificate that is not revoked", nameOf(certificate) + ", which is");
        }
    }

    /** Whether it names a revocation list or an OCSP responder. */
    private static boolean canBeRevoked(X509Certificate certificate) {
        try {
            Extensions extensions = new JcaX509CertificateHolder(certificate).getExtensions();
            AuthorityInformationAccess access = AuthorityInformationAccess.fromExtensions(extensions);
            return CRLDistPoint.fromExtensions(extensions) != null
                    || (access != null
                            && Stream.of(access.getAccessDescriptions())
                                    .anyMatch(way -> way.getAccessMethod().equals(AccessDescription.id_ad_ocsp)));
        } catch (CertificateEncodingException e) {
            throw new IllegalStateException(e);
        }
    }

    /** A critical extension marks a list that holds only changes, or only a part of the issuer's certificates. */
    private static boolean isWholeAndCurrent(X509CRL list, Instant now) {
        Set<String> critical = list.getCriticalExtensionOIDs();
        return (critical == null || critical.isEmpty())
                && list.getNextUpdate() != null
                && now.isBefore(list.getNextUpdate().toInstant());
    }

    private static boolean isBy(X509Certificate issuer, X509CRL list) {
        try {
            list.verify(issuer.getPublicKey());
            return list.getIssuerX500Principal().equals(issuer.getSubjectX500Principal());
        } catch (GeneralSecurityException e) {
            return false;
        }
    }

    private static String nameOf(X509Certificate certificate) {
        return certificate.getSubjectX500Principal().getName();
    }

    private static Refusal untrusted(String expected, String actual) {
        return new Refusal(Problem.METADATA_NOT_TRUSTED, expected, actual);
    }
}
