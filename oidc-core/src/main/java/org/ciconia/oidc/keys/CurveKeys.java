package org.ciconia.oidc.keys;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.ECKey;
import java.math.BigInteger;
import java.security.interfaces.RSAPrivateKey;
import org.bouncycastle.asn1.x9.X9ECParameters;
import org.bouncycastle.crypto.digests.SHA256Digest;
import org.bouncycastle.crypto.ec.CustomNamedCurves;
import org.bouncycastle.crypto.generators.HKDFBytesGenerator;
import org.bouncycastle.crypto.params.HKDFParameters;
import org.bouncycastle.math.ec.ECPoint;

/**
 * Derives a P-256 key from an RSA signing key, for ES256. Every instance gets the same one, it rolls over with that key, and no
 * node needs a new file. Clients keep its public half, so the derivation must stay as it is.
 */
final class CurveKeys {

    private static final X9ECParameters P256 = CustomNamedCurves.getByName("P-256");
    private static final byte[] LABEL = "ciconia ES256".getBytes(java.nio.charset.StandardCharsets.US_ASCII);

    /** 64 bits more than the key, so that the remainder has no bias that matters (FIPS 186-5, A.2.1). */
    private static final int SEED_BYTES = 40;

    private CurveKeys() {}

    static ECKey from(RSAPrivateKey rsa) throws JOSEException {
        HKDFBytesGenerator hkdf = new HKDFBytesGenerator(new SHA256Digest());
        hkdf.init(new HKDFParameters(rsa.getPrivateExponent().toByteArray(), null, LABEL));
        byte[] seed = new byte[SEED_BYTES];
        hkdf.generateBytes(seed, 0, seed.length);
        BigInteger d = new BigInteger(1, seed)
                .mod(P256.getN().subtract(BigInteger.ONE))
                .add(BigInteger.ONE);
        ECPoint point = P256.getG().multiply(d).normalize();
        return new ECKey.Builder(
                        Curve.P_256,
                        ECKey.encodeCoordinate(256, point.getAffineXCoord().toBigInteger()),
                        ECKey.encodeCoordinate(256, point.getAffineYCoord().toBigInteger()))
                .d(ECKey.encodeCoordinate(256, d))
                .build();
    }
}
