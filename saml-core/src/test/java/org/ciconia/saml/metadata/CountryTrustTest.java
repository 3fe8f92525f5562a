package org.ciconia.saml.metadata;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.stream.Stream;
import javax.security.auth.x500.X500Principal;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.CRLDistPoint;
import org.bouncycastle.asn1.x509.DistributionPoint;
import org.bouncycastle.asn1.x509.DistributionPointName;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.ContentSigner;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.ciconia.identity.crypto.Certificates;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.identity.crypto.KeyMaker;
import org.ciconia.identity.crypto.KeyRing;
import org.ciconia.identity.crypto.SignatureAlgorithm;
import org.ciconia.identity.crypto.SignatureAlgorithm.Signer;
import org.ciconia.identity.model.Country;
import org.ciconia.saml.crypto.XmlSignatures;
import org.ciconia.saml.publish.MetadataWriter;
import org.ciconia.saml.xml.Xml;
import org.ciconia.saml.xml.Xml.Ns;
import org.junit.jupiter.api.Test;

class CountryTrustTest {
    private static final Instant NOW = Instant.now();
    private static final Instant TOMORROW = NOW.plus(Duration.ofDays(1));
    private static final KeyMaker MAKER = new KeyMaker(Clock.systemUTC());
    private static final Credential ROOT = MAKER.authority("root");

    private final Credential middle = issue("middle", ROOT, true);
    private final Credential signer = issue("signer", middle, false);

    @Test
    void aChainToTheAnchorPasses() {
        assertThatCode(() -> verify(signer, NOW)).doesNotThrowAnyException();
    }

    @Test
    void theSignerMayBeTheAnchor() {
        assertThat(new CountryTrust(List.of(signer.certificate()), false).chainOf(signedBy(signer), NOW))
                .containsExactly(signer.certificate());
    }

    @Test
    void aSignerThatIsTheAnchorMayBeCertifiedAnew() {
        Credential renewed = MAKER.certified(signer, ROOT, URI.create("https://node.example/list.crl"));

        assertThat(new CountryTrust(List.of(signer.certificate()), false).chainOf(signedBy(renewed), NOW))
                .containsExactly(signer.certificate());
    }

    @Test
    void anotherAuthorityOfTheSameNameDoesNot() {
        assertThatThrownBy(() -> verify(MAKER.forMetadata("signer", MAKER.authority("root")), NOW))
                .hasMessageContaining("a valid chain to a trust anchor");
    }

    @Test
    void aSignerCannotIssueCertificates() {
        assertThatThrownBy(() -> verify(issue("further", signer, false), NOW))
                .hasMessageContaining("a valid chain to a trust anchor");
    }

    @Test
    void anExpiredChainDoesNotPass() {
        assertThatThrownBy(() -> verify(signer, NOW.plus(Duration.ofDays(40))))
                .hasMessageContaining("a valid chain to a trust anchor");
    }

    @Test
    void changedMetadataDoesNotPass() {
        Xml changed = signedBy(signer).set("entityID", "urn:other");

        assertThatThrownBy(() -> new CountryTrust(List.of(ROOT.certificate()), false).chainOf(changed, NOW))
                .hasMessageStartingWith("signature-invalid");
    }

    @Test
    void aServiceListGivesAnchorsOnlyFromItsSignerForItsTerritoryAndWhileCurrent() {
        Xml list = Xml.root(Ns.SERVICE_LIST, "MetadataServiceList")
                .set("ID", "_list")
                .set("IssueDate", NOW)
                .set("NextUpdate", TOMORROW);
        list.add(Ns.SERVICE_LIST, "MetadataList")
                .set("Territory", "GR")
                .add(Ns.SERVICE_LIST, "MetadataLocation")
                .add(Ns.DS, "KeyInfo")
                .add(Ns.DS, "X509Data")
                .add(Ns.DS, "X509Certificate", Certificates.base64(ROOT.certificate()));
        XmlSignatures.sign(list, new Signer(signer, SignatureAlgorithm.ECDSA_SHA256));

        ServiceList read = ServiceList.signedBy(List.of(signer.certificate()), list.bytes());

        assertThat(read.anchorsOf(new Country("EL"), NOW)).containsExactly(ROOT.certificate());
        assertThat(read.anchorsOf(new Country("ES"), NOW)).isEmpty();
        assertThatThrownBy(() -> read.anchorsOf(new Country("EL"), TOMORROW.plusSeconds(1)))
                .hasMessageStartingWith("metadata-expired");
        assertThatThrownBy(() -> ServiceList.signedBy(List.of(ROOT.certificate()), list.bytes()))
                .hasMessageStartingWith("signature-invalid");
    }

    private static void verify(Credential by, Instant at) {
        new CountryTrust(List.of(ROOT.certificate()), false).chainOf(signedBy(by), at);
    }

    private static Xml signedBy(Credential key) {
        KeyRing keys = new KeyRing(List.of(key), List.of(), key);
        return new MetadataReader(
                        new MetadataWriter(new Endpoints("https://node.example"), keys, Clock.systemUTC()).sp())
                .root();
    }

    /** It names a revocation list, at a place that does not exist. */
    private static Credential issue(String name, Credential issuer, boolean authority) {
        Credential fresh = MAKER.authority(name);
        var place = new DistributionPointName(
                new GeneralNames(new GeneralName(GeneralName.uniformResourceIdentifier, "urn:nowhere")));
        try {
            byte[] encoded = new JcaX509v3CertificateBuilder(
                            issuer.certificate(),
                            fresh.certificate().getSerialNumber(),
                            Date.from(NOW.minusSeconds(60)),
                            Date.from(NOW.plus(Duration.ofDays(30))),
                            new X500Principal("CN=" + name),
                            fresh.certificate().getPublicKey())
                    .addExtension(Extension.basicConstraints, true, new BasicConstraints(authority))
                    .addExtension(Extension.cRLDistributionPoints, false, new CRLDistPoint(new DistributionPoint[] {
                        new DistributionPoint(place, null, null)
                    }))
                    .build(signing(issuer))
                    .getEncoded();
            return new Credential(
                    fresh.key(),
                    Stream.concat(Stream.of(Certificates.decode(encoded)), issuer.chain().stream())
                            .toList());
        } catch (Exception e) {
            throw new AssertionError(e);
        }
    }

    private static ContentSigner signing(Credential issuer) throws OperatorCreationException {
        return new JcaContentSignerBuilder("SHA256withECDSA").build(issuer.key());
    }
}
