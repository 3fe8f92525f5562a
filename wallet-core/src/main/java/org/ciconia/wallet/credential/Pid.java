package org.ciconia.wallet.credential;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.jwk.AsymmetricJWK;
import com.nimbusds.jose.jwk.JWK;
import java.security.PublicKey;
import java.text.ParseException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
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

    /** The administrative expiry is never asked for, as it says something of the citizen. It binds where it is shown. */
    public static void requireNotLapsed(Json disclosed, Instant now) {
        Optional<String> lastDay = disclosed.text("date_of_expiry");
        try {
            if (lastDay.map(text -> LocalDate.parse(text.replaceFirst("T.*", "")))
                    .filter(LocalDate.ofInstant(now, ZoneOffset.UTC)::isAfter)
                    .isPresent()) {
                throw new Refusal(
                        ErrorCode.PID_EXPIRED, "a PID that is valid now", "one whose date_of_expiry has passed");
            }
        } catch (DateTimeParseException e) {
            throw Json.invalid("date_of_expiry as YYYY-MM-DD", "another form");
        }
    }

    /** An anchor may serve several countries, and no country speaks for another. */
    public static void requireIssuedIn(String country, Json disclosed) {
        String found = disclosed.text(COUNTRY).map(Country::eidasCode).orElse(null);
        if (!country.equals(found)) {
            throw new Refusal(
                    ErrorCode.PID_COUNTRY_WRONG,
                    COUNTRY + " " + country,
                    found == null || found.matches("[A-Z]{2}") ? found : "another form");
        }
    }

    /** From the earlier of {@code iat} and {@code nbf} to {@code exp}. Empty if it does not say when it began. */
    public Optional<Duration> lifetime(Json disclosed) {
        return Stream.of("iat", "nbf")
                .flatMap(name -> disclosed.time(name).stream())
                .min(Comparator.naturalOrder())
                .map(start -> Duration.between(start, expiry()));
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
