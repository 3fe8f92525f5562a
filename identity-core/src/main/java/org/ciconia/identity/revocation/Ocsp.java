package org.ciconia.identity.revocation;

import java.io.IOException;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.PublicKey;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.bouncycastle.asn1.x509.KeyPurposeId;
import org.bouncycastle.cert.X509CertificateHolder;
import org.bouncycastle.cert.jcajce.JcaX509CertificateHolder;
import org.bouncycastle.cert.ocsp.BasicOCSPResp;
import org.bouncycastle.cert.ocsp.CertificateID;
import org.bouncycastle.cert.ocsp.OCSPException;
import org.bouncycastle.cert.ocsp.OCSPReqBuilder;
import org.bouncycastle.cert.ocsp.OCSPResp;
import org.bouncycastle.cert.ocsp.RevokedStatus;
import org.bouncycastle.cert.ocsp.SingleResp;
import org.bouncycastle.cert.ocsp.UnknownStatus;
import org.bouncycastle.jce.provider.BouncyCastleProvider;
import org.bouncycastle.operator.DigestCalculatorProvider;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.bc.BcDigestCalculatorProvider;
import org.bouncycastle.operator.jcajce.JcaContentVerifierProviderBuilder;
import org.ciconia.identity.crypto.Certificates;
import org.ciconia.identity.problem.InvalidInput;

/** Asks an OCSP responder about one certificate, and reads its answer (RFC 6960). */
public final class Ocsp {
    public static final int MOST_BYTES = 64 << 10;

    /** An answer without a nextUpdate is good for this long. */
    private static final Duration LIFE = Duration.ofDays(1);

    private static final DigestCalculatorProvider DIGESTS = new BcDigestCalculatorProvider();
    private static final JcaContentVerifierProviderBuilder VERIFIERS =
            new JcaContentVerifierProviderBuilder().setProvider(new BouncyCastleProvider());

    private Ocsp() {}

    /** It has no nonce, as many responders sign their answers ahead. An answer's dates show that it is fresh. */
    public static byte[] request(Link link) {
        try {
            return new OCSPReqBuilder()
                    .addRequest(new CertificateID(
                            DIGESTS.get(CertificateID.HASH_SHA1),
                            new JcaX509CertificateHolder(link.issuer()),
                            link.certificate().getSerialNumber()))
                    .build()
                    .getEncoded();
        } catch (OCSPException | OperatorCreationException | GeneralSecurityException | IOException e) {
            throw new IllegalStateException(e);
        }
    }

    /** @throws InvalidInput with the reason why it says nothing of this certificate */
    public static Status read(byte[] answer, Link link, Instant now) {
        try {
            OCSPResp response = new OCSPResp(answer);
            if (response.getStatus() != OCSPResp.SUCCESSFUL
                    || !(response.getResponseObject() instanceof BasicOCSPResp basic)) {
                throw new InvalidInput("the responder refuses, with OCSP status " + response.getStatus());
            }
            Digests.requireStrong(basic.getSignatureAlgorithmID());
            requireAuthorised(basic, link.issuer(), now);
            SingleResp single = about(link, basic);
            if (!basic.getCriticalExtensionOIDs().isEmpty()
                    || !single.getCriticalExtensionOIDs().isEmpty()) {
                throw new InvalidInput("it has an unknown critical extension");
            }
            return statusIn(single, now);
        } catch (OCSPException | GeneralSecurityException | IOException e) {
            throw new InvalidInput("it is not an OCSP answer", e);
        }
    }

    private static Status statusIn(SingleResp single, Instant now) {
        if (single.getCertStatus() instanceof UnknownStatus) {
            throw new InvalidInput("the responder does not know the certificate");
        }
        Instant issued = Status.requirePast(single.getThisUpdate().toInstant(), now);
        return new Status(
                single.getCertStatus() instanceof RevokedStatus,
                issued,
                BigInteger.ZERO,
                single.getNextUpdate() == null
                        ? issued.plus(LIFE)
                        : single.getNextUpdate().toInstant());
    }

    /** The issuer signs, or a responder that the issuer has certified for it. */
    private static void requireAuthorised(BasicOCSPResp answer, X509Certificate issuer, Instant now)
            throws IOException, GeneralSecurityException {
        List<X509Certificate> signers = new ArrayList<>(List.of(issuer));
        for (X509CertificateHolder brought : answer.getCerts()) {
            X509Certificate responder = Certificates.decode(brought.getEncoded());
            List<String> purposes = responder.getExtendedKeyUsage();
            if (purposes != null
                    && purposes.contains(KeyPurposeId.id_kp_OCSPSigning.getId())
                    && !now.isBefore(responder.getNotBefore().toInstant())
                    && now.isBefore(responder.getNotAfter().toInstant())
                    && Link.isIssuedBy(responder, issuer)) {
                signers.add(responder);
            }
        }
        if (signers.stream().noneMatch(signer -> isSignedBy(answer, signer.getPublicKey()))) {
            throw new InvalidInput(
                    "it is signed neither by " + Link.nameOf(issuer) + " nor by a current responder of theirs");
        }
    }

    private static boolean isSignedBy(BasicOCSPResp answer, PublicKey key) {
        try {
            return answer.isSignatureValid(VERIFIERS.build(key));
        } catch (OCSPException | OperatorCreationException e) {
            return false;
        }
    }

    private static SingleResp about(Link link, BasicOCSPResp answer) throws OCSPException, GeneralSecurityException {
        for (SingleResp single : answer.getResponses()) {
            if (single.getCertID().getSerialNumber().equals(link.certificate().getSerialNumber())
                    && single.getCertID().matchesIssuer(new JcaX509CertificateHolder(link.issuer()), DIGESTS)) {
                return single;
            }
        }
        throw new InvalidInput("it is about another certificate");
    }
}
