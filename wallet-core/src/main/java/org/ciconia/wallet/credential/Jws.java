package org.ciconia.wallet.credential;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.factories.DefaultJWSVerifierFactory;
import com.nimbusds.jose.util.Base64URL;
import java.security.PublicKey;
import java.security.interfaces.RSAPublicKey;
import java.util.regex.Pattern;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.oidc.keys.Signatures;

/** A signed JWT. Its claims can be read, and are not to be believed until it is verified. */
public record Jws(String what, Json header, Json claims, String signingInput, String signature) {
    private static final Pattern COMPACT = Pattern.compile("[\\w-]++\\.[\\w-]++\\.[\\w-]*+");
    private static final int LEAST_RSA_BITS = 2048;

    /** @param what names it in a refusal */
    public static Jws parse(String what, String text) {
        if (!COMPACT.matcher(text).matches()) {
            throw Json.invalid(what + " as a signed JWT", "other text");
        }
        String[] parts = text.split("\\.", -1);
        return new Jws(
                what,
                Json.decode("the header of " + what, parts[0]),
                Json.decode(what, parts[1]),
                parts[0] + "." + parts[1],
                parts[2]);
    }

    /** The type keeps a token that was signed for one purpose from serving another. */
    public void requireType(String type, ErrorCode otherwise) {
        String found = header.text("typ").orElse(null);
        if (!type.equals(found)) {
            throw new Refusal(otherwise, what + " with typ " + type, found);
        }
    }

    /** @param whose names the key in a refusal */
    public void requireSignedBy(PublicKey key, String whose, ErrorCode otherwise) {
        JWSAlgorithm algorithm = JWSAlgorithm.parse(header.text("alg").orElse("none"));
        if (!Signatures.ALLOWED.contains(algorithm)) {
            throw new Refusal(
                    ErrorCode.ALGORITHM_NOT_ALLOWED, what + " signed with one of " + Signatures.ALLOWED, algorithm);
        }
        if (key instanceof RSAPublicKey rsa && rsa.getModulus().bitLength() < LEAST_RSA_BITS) {
            throw new Refusal(
                    ErrorCode.ALGORITHM_NOT_ALLOWED,
                    whose + " with at least " + LEAST_RSA_BITS + " bits",
                    rsa.getModulus().bitLength());
        }
        if (header.has("crit")) {
            throw Json.invalid(what + " with no critical extension", "crit");
        }
        if (!verifies(new JWSHeader(algorithm), key)) {
            throw new Refusal(
                    otherwise,
                    what + " signed by " + whose,
                    "another key's signature, or content changed after signing");
        }
    }

    @Override
    public String toString() {
        return what;
    }

    private boolean verifies(JWSHeader algorithm, PublicKey key) {
        try {
            return new DefaultJWSVerifierFactory()
                    .createJWSVerifier(algorithm, key)
                    .verify(algorithm, signingInput.getBytes(US_ASCII), new Base64URL(signature));
        } catch (JOSEException e) {
            return false;
        }
    }
}
