package org.ciconia.mock.oidc;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSSigner;
import com.nimbusds.jose.crypto.ECDSASigner;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.ECKey;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.KeyUse;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import java.security.PublicKey;
import java.security.interfaces.ECPublicKey;
import java.security.interfaces.RSAPublicKey;
import java.time.Clock;
import java.util.Optional;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.identity.crypto.KeyMaker;

/** A key that signs ID tokens. */
public record SigningKey(JWK published, JWSSigner signer) {

    /** Empty for a key that JOSE has no algorithm for. */
    static Optional<SigningKey> of(Credential credential) {
        PublicKey key = credential.certificate().getPublicKey();
        try {
            if (key instanceof RSAPublicKey rsa) {
                return Optional.of(new SigningKey(
                        new RSAKey.Builder(rsa)
                                .keyUse(KeyUse.SIGNATURE)
                                .algorithm(JWSAlgorithm.RS256)
                                .keyIDFromThumbprint()
                                .build(),
                        new RSASSASigner(credential.key())));
            }
            if (key instanceof ECPublicKey ec && Curve.P_256.equals(Curve.forECParameterSpec(ec.getParams()))) {
                return Optional.of(new SigningKey(
                        new ECKey.Builder(Curve.P_256, ec)
                                .keyUse(KeyUse.SIGNATURE)
                                .algorithm(JWSAlgorithm.ES256)
                                .keyIDFromThumbprint()
                                .build(),
                        new ECDSASigner(credential.key(), Curve.P_256)));
            }
            return Optional.empty();
        } catch (JOSEException e) {
            throw new IllegalStateException(e);
        }
    }

    public static SigningKey generate(Clock clock) {
        return of(new KeyMaker(clock).onCurve("Made for a fault")).orElseThrow();
    }

    String sign(JWTClaimsSet claims) {
        SignedJWT token = new SignedJWT(
                new JWSHeader.Builder(
                                JWSAlgorithm.parse(published.getAlgorithm().getName()))
                        .keyID(published.getKeyID())
                        .build(),
                claims);
        try {
            token.sign(signer);
        } catch (JOSEException e) {
            throw new IllegalStateException(e);
        }
        return token.serialize();
    }
}
