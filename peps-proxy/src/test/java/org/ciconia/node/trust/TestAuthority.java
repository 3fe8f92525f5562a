package org.ciconia.node.trust;

import java.math.BigInteger;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.stream.Stream;
import javax.security.auth.x500.X500Principal;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.x509.AccessDescription;
import org.bouncycastle.asn1.x509.AuthorityInformationAccess;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.CRLDistPoint;
import org.bouncycastle.asn1.x509.DistributionPoint;
import org.bouncycastle.asn1.x509.DistributionPointName;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.cert.X509CertificateHolder;
import org.bouncycastle.cert.X509v3CertificateBuilder;
import org.bouncycastle.cert.jcajce.JcaX509CertificateHolder;
import org.bouncycastle.cert.jcajce.JcaX509v2CRLBuilder;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.cert.ocsp.BasicOCSPRespBuilder;
import org.bouncycastle.cert.ocsp.CertificateID;
import org.bouncycastle.cert.ocsp.CertificateStatus;
import org.bouncycastle.cert.ocsp.OCSPRespBuilder;
import org.bouncycastle.cert.ocsp.RespID;
import org.bouncycastle.operator.bc.BcDigestCalculatorProvider;
import org.ciconia.identity.crypto.Certificates;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.identity.crypto.KeyMaker;

/** An invented country's authority. */
record TestAuthority(Credential key) {
    static final KeyMaker MAKER = new KeyMaker(Clock.systemUTC());
    static final Extension AUTHORITY = extension(Extension.basicConstraints, true, new BasicConstraints(true));

    static Extension extension(ASN1ObjectIdentifier id, boolean critical, ASN1Encodable value) {
        try {
            return Extension.create(id, critical, value);
        } catch (Exception e) {
            throw new AssertionError(e);
        }
    }

    static DistributionPointName point(String url) {
        return new DistributionPointName(new GeneralNames(new GeneralName(GeneralName.uniformResourceIdentifier, url)));
    }

    static Extension listAt(String url) {
        DistributionPoint[] points = {new DistributionPoint(point(url), null, null)};
        return extension(Extension.cRLDistributionPoints, false, new CRLDistPoint(points));
    }

    static Extension responderAt(String url) {
        return extension(
                Extension.authorityInfoAccess,
                false,
                new AuthorityInformationAccess(
                        AccessDescription.id_ad_ocsp, new GeneralName(GeneralName.uniformResourceIdentifier, url)));
    }

    Credential issue(String name, Extension... extensions) throws Exception {
        Credential fresh = MAKER.onCurve(name);
        X509v3CertificateBuilder builder = new JcaX509v3CertificateBuilder(
                key.certificate(),
                new BigInteger(1, Crypto.randomBytes(8)),
                fresh.certificate().getNotBefore(),
                Date.from(Instant.now().plus(Duration.ofDays(30))),
                new X500Principal("CN=" + name),
                fresh.certificate().getPublicKey());
        for (Extension extension : extensions) {
            builder.addExtension(extension);
        }
        byte[] made = builder.build(KeyMaker.signerOf(key)).getEncoded();
        return new Credential(
                fresh.key(),
                Stream.concat(Stream.of(Certificates.decode(made)), key.chain().stream())
                        .toList());
    }

    /** The list is valid for a day. */
    byte[] list(Instant issued, List<Credential> revoked, Extension... extensions) throws Exception {
        JcaX509v2CRLBuilder builder = new JcaX509v2CRLBuilder(key.certificate(), Date.from(issued));
        builder.setNextUpdate(Date.from(issued.plus(Duration.ofDays(1))));
        revoked.forEach(one -> builder.addCRLEntry(one.certificate().getSerialNumber(), Date.from(issued), 1));
        for (Extension extension : extensions) {
            builder.addExtension(extension);
        }
        return builder.build(KeyMaker.signerOf(key)).getEncoded();
    }

    /** It has no nextUpdate. */
    byte[] answer(Credential about, CertificateStatus status, Instant issued, Credential responder) throws Exception {
        X509CertificateHolder[] brought = {new JcaX509CertificateHolder(responder.certificate())};
        CertificateID id = new CertificateID(
                new BcDigestCalculatorProvider().get(CertificateID.HASH_SHA1),
                new JcaX509CertificateHolder(key.certificate()),
                about.certificate().getSerialNumber());
        return new OCSPRespBuilder()
                .build(
                        OCSPRespBuilder.SUCCESSFUL,
                        new BasicOCSPRespBuilder(new RespID(brought[0].getSubject()))
                                .addResponse(id, status, Date.from(issued), null, null)
                                .build(KeyMaker.signerOf(responder), brought, Date.from(issued)))
                .getEncoded();
    }
}
