package org.ciconia.identity.revocation;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509CRL;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.ASN1Primitive;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.IssuingDistributionPoint;
import org.ciconia.identity.problem.InvalidInput;

/** Reads what a revocation list says of a certificate (RFC 5280, section 6.3). */
public final class RevocationLists {
    public static final int MOST_BYTES = 4 << 20;

    private static final int CRL_SIGN = 6;

    private RevocationLists() {}

    /** @throws InvalidInput with the reason why it says nothing of this certificate */
    public static Status read(byte[] list, Link link, Instant now) {
        try {
            return read(
                    (X509CRL) CertificateFactory.getInstance("X.509").generateCRL(new ByteArrayInputStream(list)),
                    link,
                    now);
        } catch (GeneralSecurityException e) {
            throw new InvalidInput("it is not a revocation list", e);
        }
    }

    /** @throws InvalidInput with the reason why it says nothing of this certificate */
    public static Status read(X509CRL list, Link link, Instant now) {
        requireSignedBy(link.issuer(), list);
        Instant issued = Status.requirePast(list.getThisUpdate().toInstant(), now);
        boolean revoked = list.isRevoked(link.certificate());
        // Any list can show that a certificate is revoked. Only a complete one can show that it is not.
        if (!revoked) {
            Digests.requireStrong(algorithmOf(list));
            requireComplete(list, link.certificate());
        }
        return new Status(
                revoked,
                issued,
                Pointers.numberOf(list).orElse(BigInteger.ZERO),
                list.getNextUpdate() == null ? issued : list.getNextUpdate().toInstant());
    }

    private static void requireSignedBy(X509Certificate issuer, X509CRL list) {
        String stranger = "it is not signed by " + Link.nameOf(issuer);
        require(list.getIssuerX500Principal().equals(issuer.getSubjectX500Principal()), stranger);
        require(issuer.getKeyUsage() == null || issuer.getKeyUsage()[CRL_SIGN], "its issuer may not sign lists");
        try {
            list.verify(issuer.getPublicKey());
        } catch (GeneralSecurityException e) {
            throw new InvalidInput(stranger, e);
        }
    }

    private static void requireComplete(X509CRL list, X509Certificate certificate) {
        require(list.getNextUpdate() != null, "it has no nextUpdate");
        require(Pointers.extension(list, Extension.deltaCRLIndicator).isEmpty(), "it holds only changes");
        Set<String> critical = list.getCriticalExtensionOIDs();
        require(
                critical == null
                        || Set.of(Extension.issuingDistributionPoint.getId()).containsAll(critical),
                "it has an unknown critical extension");
        Pointers.extension(list, Extension.issuingDistributionPoint)
                .map(value -> Pointers.parsed(() -> IssuingDistributionPoint.getInstance(value)))
                .ifPresent(scope -> requireWithin(scope, certificate));
    }

    private static void requireWithin(IssuingDistributionPoint scope, X509Certificate certificate) {
        require(scope.getOnlySomeReasons() == null, "it covers only some reasons");
        boolean authority = certificate.getBasicConstraints() >= 0;
        require(
                !scope.onlyContainsAttributeCerts()
                        && !(authority ? scope.onlyContainsUserCerts() : scope.onlyContainsCACerts()),
                "it covers another kind of certificate");
        List<GeneralName> served = Pointers.parsed(() -> Pointers.namesOf(scope.getDistributionPoint()));
        GeneralName issuer = new GeneralName(
                X500Name.getInstance(certificate.getIssuerX500Principal().getEncoded()));
        require(
                scope.getDistributionPoint() == null
                        || served.contains(issuer)
                        || !Collections.disjoint(
                                served, Pointers.of(certificate).points()),
                "it is the list of another distribution point");
    }

    private static AlgorithmIdentifier algorithmOf(X509CRL list) {
        byte[] parameters = list.getSigAlgParams();
        try {
            return new AlgorithmIdentifier(
                    new ASN1ObjectIdentifier(list.getSigAlgOID()),
                    parameters == null ? null : ASN1Primitive.fromByteArray(parameters));
        } catch (IOException e) {
            throw new InvalidInput("its signature algorithm is unreadable", e);
        }
    }

    private static void require(boolean sound, String otherwise) {
        if (!sound) {
            throw new InvalidInput(otherwise);
        }
    }
}
