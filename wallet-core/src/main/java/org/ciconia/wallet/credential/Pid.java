package org.ciconia.wallet.credential;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.jwk.AsymmetricJWK;
import com.nimbusds.jose.jwk.JWK;
import java.security.PublicKey;
import java.text.ParseException;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.ciconia.identity.message.Skew;
import org.ciconia.identity.model.Country;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;

/** The checks on the JWT that a PID's issuer signed. A refusal quotes none of its times, which could single out a citizen. */
public record Pid(Jws token) {
    /** Both the format in a query and the {@code typ} of the JWT. */
    public static final String FORMAT = "dc+sd-jwt";

    public static final String COUNTRY = "issuing_country";

    private static final List<String> HASHES = List.of("sha-256", "sha-384", "sha-512");

    public void requireSignedBy(Chain chain) {
        token.requireSignedBy(
                chain.signer().getPublicKey(), "the first certificate in its x5c", ErrorCode.SIGNATURE_INVALID);
    }

    public void requireType(List<String> vcts) {
        token.requireType(FORMAT, ErrorCode.PID_TYPE_WRONG);
        String vct = token.claims().text("vct").orElse(null);
        if (vct == null || !vcts.contains(vct)) {
            throw new Refusal(ErrorCode.PID_TYPE_WRONG, "a vct among " + vcts, vct);
        }
    }

    public void requireCurrent(Skew skew) {
        Instant now = skew.clock().instant();
        if (!expiry().plus(skew.allowed()).isAfter(now)) {
            throw new Refusal(ErrorCode.PID_EXPIRED, "a PID that is valid now", "one whose exp has passed");
        }
        for (String start : List.of("nbf", "iat")) {
            if (token.claims()
                    .time(start)
                    .filter(now.plus(skew.allowed())::isBefore)
                    .isPresent()) {
                throw new Refusal(
                        ErrorCode.PID_EXPIRED, "a PID that is valid now", "one whose " + start + " is still to come");
            }
        }
    }

    /** An anchor may serve several countries, and no country speaks for another. */
    public static void requireIssuedIn(String country, Json disclosed) {
        String found = disclosed
                .text(COUNTRY)
                .map(Country::eidasCode)
                .orElseThrow(() -> new Refusal(ErrorCode.ATTRIBUTE_MISSING, COUNTRY, null));
        if (!country.equals(found)) {
            throw new Refusal(
                    ErrorCode.PID_COUNTRY_WRONG,
                    COUNTRY + " " + country,
                    found.matches("[A-Z]{2}") ? found : "another form");
        }
    }

    /**
     * From the earlier of {@code iat} and {@code nbf} to {@code exp}. A disclosable {@code iat} does not count, as the holder may
     * withhold it. With neither, it is what is left, by an issuer's clock that may be ahead of ours.
     */
    public Duration lifetime(Skew skew) {
        Instant start = Stream.of("iat", "nbf")
                .flatMap(name -> token.claims().time(name).stream())
                .min(Comparator.naturalOrder())
                .orElse(skew.clock().instant().plus(skew.allowed()));
        return Duration.between(start, expiry());
    }

    public String hashAlgorithm() {
        String algorithm = token.claims().text("_sd_alg").orElse(HASHES.get(0));
        if (!HASHES.contains(algorithm)) {
            throw new Refusal(ErrorCode.ALGORITHM_NOT_ALLOWED, "an _sd_alg among " + HASHES, algorithm);
        }
        return algorithm;
    }

    PublicKey holderKey() {
        Json jwk = token.claims()
                .object("cnf")
                .flatMap(cnf -> cnf.object("jwk"))
                .orElseThrow(() ->
                        new Refusal(ErrorCode.KEY_BINDING_MISSING, "the holder's key in the PID's cnf.jwk", null));
        try {
            if (JWK.parse(jwk.members()) instanceof AsymmetricJWK key && !jwk.has("d")) {
                return key.toPublicKey();
            }
            throw new ParseException("It is not public", 0);
        } catch (ParseException | JOSEException | RuntimeException e) {
            // Nimbus throws unchecked exceptions for some keys of the wrong shape.
            throw new Refusal(ErrorCode.KEY_BINDING_INVALID, "a public EC or RSA key in the PID's cnf.jwk", "another");
        }
    }

    private Instant expiry() {
        return token.claims().time("exp").orElseThrow(() -> token.claims().lacks("exp"));
    }
}
