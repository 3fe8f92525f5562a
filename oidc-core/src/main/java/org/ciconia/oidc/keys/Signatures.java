package org.ciconia.oidc.keys;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.KeySourceException;
import com.nimbusds.jose.crypto.factories.DefaultJWSVerifierFactory;
import com.nimbusds.jose.jwk.source.JWKSource;
import com.nimbusds.jose.jwk.source.RateLimitReachedException;
import com.nimbusds.jose.proc.JWSVerificationKeySelector;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jwt.JWT;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.JWTParser;
import com.nimbusds.jwt.SignedJWT;
import java.security.Key;
import java.security.interfaces.RSAKey;
import java.text.ParseException;
import java.util.List;
import java.util.Set;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;

/** Verifies a JWT with a party's registered keys. A key or a URL in its header is never used. */
public final class Signatures {

    /** None with a shared secret, since a public key could be passed off as that secret. */
    public static final List<JWSAlgorithm> ALLOWED = List.of(
            JWSAlgorithm.ES256,
            JWSAlgorithm.ES384,
            JWSAlgorithm.ES512,
            JWSAlgorithm.PS256,
            JWSAlgorithm.PS384,
            JWSAlgorithm.PS512,
            JWSAlgorithm.RS256,
            JWSAlgorithm.RS384,
            JWSAlgorithm.RS512);

    private static final int LONGEST = 64 * 1024;
    private static final int LEAST_RSA_BITS = 2048;

    private Signatures() {}

    /** Its claims can be read, and are not to be believed until it is verified. */
    public static SignedJWT parse(String text) {
        if (text.length() > LONGEST) {
            throw new Refusal(
                    ErrorCode.MESSAGE_TOO_LARGE, "a JWT of at most " + LONGEST + " characters", text.length());
        }
        try {
            JWT token = JWTParser.parse(text);
            if (!(token instanceof SignedJWT signed)) {
                throw new Refusal(
                        ErrorCode.SIGNATURE_MISSING,
                        "a signed JWT",
                        "alg " + token.getHeader().getAlgorithm());
            }
            signed.getJWTClaimsSet();
            return signed;
        } catch (ParseException | IllegalArgumentException | NullPointerException e) {
            // Nimbus throws the last two for some headers that are JSON of the wrong shape.
            throw new Refusal(ErrorCode.ENCODING_INVALID, "a JWT", "other text");
        }
    }

    public static JWTClaimsSet claimed(SignedJWT token) {
        try {
            return token.getJWTClaimsSet();
        } catch (ParseException e) {
            throw new Refusal(ErrorCode.ENCODING_INVALID, "a JWT with claims", "another");
        }
    }

    public static JWTClaimsSet verify(SignedJWT token, JWKSource<SecurityContext> keys) {
        JWSAlgorithm algorithm = token.getHeader().getAlgorithm();
        if (!ALLOWED.contains(algorithm)) {
            throw new Refusal(ErrorCode.ALGORITHM_NOT_ALLOWED, "one of " + ALLOWED, algorithm);
        }
        if (!isSignedByOneOf(keys, token)) {
            throw new Refusal(
                    ErrorCode.SIGNATURE_INVALID,
                    "a signature by a registered key",
                    "another, with kid " + token.getHeader().getKeyID());
        }
        return claimed(token);
    }

    /** A party may change its key and keep the {@code kid}, or have none. So a failure has its keys fetched once more. */
    private static boolean isSignedByOneOf(JWKSource<SecurityContext> keys, SignedJWT token) {
        List<Key> known = candidates(token.getHeader(), keys);
        if (known.stream().anyMatch(key -> verifies(token, key))) {
            return true;
        }
        if (known.isEmpty()) {
            // Finding none has had them fetched already.
            return false;
        }
        // A source fetches anew, within its rate limit, when it is asked for a key that it lacks.
        candidates(
                new JWSHeader.Builder(token.getHeader().getAlgorithm())
                        .keyID(Crypto.randomToken())
                        .build(),
                keys);
        return candidates(token.getHeader(), keys).stream()
                .filter(key -> !known.contains(key))
                .anyMatch(key -> verifies(token, key));
    }

    private static List<Key> candidates(JWSHeader header, JWKSource<SecurityContext> keys) {
        try {
            return new JWSVerificationKeySelector<>(Set.copyOf(ALLOWED), keys).selectJWSKeys(header, null);
        } catch (RateLimitReachedException e) {
            // The keys have just been fetched, and this one was not among them.
            return List.of();
        } catch (KeySourceException e) {
            throw new Refusal(ErrorCode.KEYS_UNREACHABLE, "the party's published keys", e.getMessage());
        }
    }

    private static boolean verifies(SignedJWT token, Key key) {
        try {
            return !(key instanceof RSAKey rsa && rsa.getModulus().bitLength() < LEAST_RSA_BITS)
                    && token.verify(new DefaultJWSVerifierFactory().createJWSVerifier(token.getHeader(), key));
        } catch (JOSEException e) {
            return false;
        }
    }
}
