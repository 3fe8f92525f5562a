package org.ciconia.oidc.metadata;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.ECKey;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.KeyUse;
import com.nimbusds.jose.jwk.RSAKey;
import java.text.ParseException;
import java.util.List;
import java.util.Objects;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.identity.problem.Refusal;
import tools.jackson.databind.JsonNode;

/** Reads a party's JSON Web Key Set. */
public final class KeySets {
    /** The members of a key that only its owner may know. */
    public static final List<String> PRIVATE = List.of("d", "p", "q", "dp", "dq", "qi", "oth", "k");

    private static final int LEAST_RSA_BITS = 2048;

    private KeySets() {}

    /** @throws InvalidInput unless it is public, and has a key that signatures can be verified with */
    public static JWKSet read(JsonNode set) {
        InvalidInput.unless(
                PRIVATE.stream().allMatch(member -> set.findValue(member) == null),
                "The key set holds a private key. Give only the public keys");
        try {
            JWKSet keys = JWKSet.parse(set.toString());
            InvalidInput.unless(
                    keys.getKeys().stream().anyMatch(KeySets::verifies),
                    "The key set has no signing key that is RSA of 2048 bits or more, or on the curve P-256, P-384 or P-521");
            return keys;
        } catch (ParseException | IllegalArgumentException | NullPointerException e) {
            // Nimbus throws the last two for some JSON of the wrong shape.
            throw e instanceof InvalidInput ours
                    ? ours
                    : new InvalidInput("The key set must be an object with a list of JSON Web Keys under \"keys\": "
                            + Refusal.oneLine(e.getMessage()));
        }
    }

    static String describe(JWK key) {
        try {
            return "%s %d (kid %s, thumbprint %s)"
                    .formatted(
                            key.getKeyType(),
                            key.size(),
                            Refusal.oneLine(Objects.toString(key.getKeyID(), "none")),
                            key.computeThumbprint());
        } catch (JOSEException e) {
            throw new IllegalStateException(e);
        }
    }

    private static boolean verifies(JWK key) {
        return !KeyUse.ENCRYPTION.equals(key.getKeyUse())
                && ((key instanceof RSAKey rsa
                                && rsa.getModulus().decodeToBigInteger().bitLength() >= LEAST_RSA_BITS)
                        || (key instanceof ECKey ec
                                && List.of(Curve.P_256, Curve.P_384, Curve.P_521)
                                        .contains(ec.getCurve())));
    }
}
