package org.ciconia.oidc.keys;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSSigner;
import com.nimbusds.jose.crypto.ECDSASigner;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.ECKey;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.KeyUse;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import java.security.PublicKey;
import java.security.interfaces.ECPublicKey;
import java.security.interfaces.RSAPrivateKey;
import java.security.interfaces.RSAPublicKey;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.identity.crypto.Keys;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;

/** A node's signing keys as JSON Web Keys. All are published, and the first that suits an algorithm signs, as in SAML. */
public final class TokenKeys {

    public static final List<JWSAlgorithm> ALGORITHMS = List.of(JWSAlgorithm.RS256, JWSAlgorithm.ES256);

    private static final int LEAST_RSA_BITS = 2048;

    private final Keys keys;
    private final Map<PublicKey, List<Key>> converted = new ConcurrentHashMap<>();

    private record Key(JWK published, JWSSigner signer) {}

    public TokenKeys(Keys keys) {
        this.keys = keys;
    }

    public JWKSet published() {
        return new JWKSet(all().stream().map(Key::published).toList());
    }

    /** Those of {@link #ALGORITHMS} for which there is a key. */
    public List<JWSAlgorithm> algorithms() {
        return ALGORITHMS.stream()
                .filter(algorithm -> all().stream()
                        .anyMatch(key -> algorithm.equals(key.published().getAlgorithm())))
                .toList();
    }

    public String sign(JWTClaimsSet claims, JWSAlgorithm algorithm) {
        Key key = all().stream()
                .filter(one -> algorithm.equals(one.published().getAlgorithm()))
                .findFirst()
                .orElseThrow(
                        () -> new Refusal(ErrorCode.INTERNAL_ERROR, "a signing key for " + algorithm, algorithms()));
        SignedJWT token = new SignedJWT(
                new JWSHeader.Builder(algorithm)
                        .type(JOSEObjectType.JWT)
                        .keyID(key.published().getKeyID())
                        .build(),
                claims);
        try {
            token.sign(key.signer());
        } catch (JOSEException e) {
            throw new IllegalStateException(e);
        }
        return token.serialize();
    }

    private List<Key> all() {
        return keys.current().signing().stream()
                .flatMap(key ->
                        converted.computeIfAbsent(key.certificate().getPublicKey(), none -> convert(key)).stream())
                .toList();
    }

    private static List<Key> convert(Credential credential) {
        try {
            List<Key> found = new ArrayList<>();
            PublicKey publicKey = credential.certificate().getPublicKey();
            if (publicKey instanceof RSAPublicKey rsa && rsa.getModulus().bitLength() >= LEAST_RSA_BITS) {
                RSAKey published = new RSAKey.Builder(rsa)
                        .keyUse(KeyUse.SIGNATURE)
                        .algorithm(JWSAlgorithm.RS256)
                        .keyIDFromThumbprint()
                        .build();
                found.add(new Key(published, on(credential, new RSASSASigner(credential.key()))));
                // A key on a token cannot be read, so nothing can be derived from it.
                if (credential.token() == null && credential.key() instanceof RSAPrivateKey readable) {
                    ECKey derived = CurveKeys.from(readable);
                    found.add(onCurve(derived.toECPublicKey(), new ECDSASigner(derived)));
                }
            } else if (publicKey instanceof ECPublicKey ec
                    && Curve.P_256.equals(Curve.forECParameterSpec(ec.getParams()))) {
                found.add(onCurve(ec, on(credential, new ECDSASigner(credential.key(), Curve.P_256))));
            }
            return found;
        } catch (JOSEException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Key onCurve(ECPublicKey key, JWSSigner signer) throws JOSEException {
        return new Key(
                new ECKey.Builder(Curve.P_256, key)
                        .keyUse(KeyUse.SIGNATURE)
                        .algorithm(JWSAlgorithm.ES256)
                        .keyIDFromThumbprint()
                        .build(),
                signer);
    }

    private static JWSSigner on(Credential credential, JWSSigner signer) {
        signer.getJCAContext().setProvider(credential.token());
        return signer;
    }
}
