package org.ciconia.identity.revocation;

import java.math.BigInteger;
import java.net.URI;
import java.security.cert.X509CRL;
import java.security.cert.X509Certificate;
import java.security.cert.X509Extension;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.ASN1OctetString;
import org.bouncycastle.asn1.x509.AccessDescription;
import org.bouncycastle.asn1.x509.AuthorityInformationAccess;
import org.bouncycastle.asn1.x509.CRLDistPoint;
import org.bouncycastle.asn1.x509.CRLNumber;
import org.bouncycastle.asn1.x509.DistributionPointName;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.ciconia.identity.model.WebUrls;
import org.ciconia.identity.problem.InvalidInput;
import org.jspecify.annotations.Nullable;

/** Where a certificate says that its revocation is published: its distribution points and its OCSP responders. */
public record Pointers(List<GeneralName> points, List<GeneralName> ocsp, boolean any) {
    /** At most this many URLs of each kind are fetched. */
    private static final int MOST_URLS = 3;

    public static Pointers of(X509Certificate certificate) {
        return parsed(() -> read(certificate));
    }

    /** Bouncy Castle reports a malformed extension as an IllegalArgumentException. */
    static <T> T parsed(Supplier<T> parsing) {
        try {
            return parsing.get();
        } catch (IllegalArgumentException e) {
            throw new InvalidInput("an extension is malformed: " + e.getMessage(), e);
        }
    }

    private static Pointers read(X509Certificate certificate) {
        Optional<CRLDistPoint> points =
                extension(certificate, Extension.cRLDistributionPoints).map(CRLDistPoint::getInstance);
        List<GeneralName> ocsp =
                extension(certificate, Extension.authorityInfoAccess)
                        .map(AuthorityInformationAccess::getInstance)
                        .stream()
                        .flatMap(access -> Stream.of(access.getAccessDescriptions()))
                        .filter(way -> way.getAccessMethod().equals(AccessDescription.id_ad_ocsp))
                        .map(AccessDescription::getAccessLocation)
                        .toList();
        return new Pointers(
                points.stream()
                        .flatMap(all -> Stream.of(all.getDistributionPoints()))
                        .flatMap(point -> namesOf(point.getDistributionPoint()).stream())
                        .toList(),
                ocsp,
                points.isPresent() || !ocsp.isEmpty());
    }

    public static Optional<BigInteger> numberOf(X509CRL list) {
        return extension(list, Extension.cRLNumber)
                .map(value -> parsed(() -> CRLNumber.getInstance(value)).getCRLNumber());
    }

    /** Only http and https URLs are fetched. A list in an LDAP directory has to be supplied as a file. */
    public List<URI> lists() {
        return urls(points);
    }

    public List<URI> responders() {
        return urls(ocsp);
    }

    static List<GeneralName> namesOf(@Nullable DistributionPointName name) {
        return name == null || name.getType() != DistributionPointName.FULL_NAME
                ? List.of()
                : List.of(GeneralNames.getInstance(name.getName()).getNames());
    }

    static Optional<byte[]> extension(X509Extension holder, ASN1ObjectIdentifier id) {
        return Optional.ofNullable(holder.getExtensionValue(id.getId()))
                .map(value -> ASN1OctetString.getInstance(value).getOctets());
    }

    private static List<URI> urls(List<GeneralName> names) {
        return names.stream()
                .filter(name -> name.getTagNo() == GeneralName.uniformResourceIdentifier)
                .flatMap(name -> WebUrls.parse(name.getName().toString()).stream())
                .distinct()
                .limit(MOST_URLS)
                .toList();
    }
}
