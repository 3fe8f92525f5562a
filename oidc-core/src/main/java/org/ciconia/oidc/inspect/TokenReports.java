package org.ciconia.oidc.inspect;

import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.util.Base64URL;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.ciconia.identity.model.Level;
import org.ciconia.identity.model.Limits;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Finding;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.oidc.keys.Signatures;
import org.ciconia.oidc.metadata.JsonDocument;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Explains a JWT. It reads the parts by itself, so that a token which a library would refuse can still be shown. */
final class TokenReports {
    private static final int PARTS_WHEN_SIGNED = 3;
    private static final int PARTS_WHEN_ENCRYPTED = 5;
    private static final long YEAR_10000 = 253_402_300_800L;

    private final List<JWK> trusted;
    private final Instant now;
    private final List<Finding> findings = new ArrayList<>();

    TokenReports(List<JWK> trusted, Instant now) {
        this.trusted = trusted;
        this.now = now;
    }

    OidcReport of(String token) {

        String[] parts = token.split("\\.", -1);
        InvalidInput.unless(
                parts.length == PARTS_WHEN_SIGNED || parts.length == PARTS_WHEN_ENCRYPTED,
                "A JWT has three parts, or five if it is encrypted. This has " + parts.length);
        JsonDocument header = decoded("The JWT's header", parts[0]);
        if (parts.length == PARTS_WHEN_ENCRYPTED) {
            return new OidcReport.EncryptedToken(
                    "encrypted-jwt",
                    header.root(),
                    List.of(Finding.warning("jwt-encrypted", "It is encrypted, so only its header can be read.")));
        }
        JsonDocument claims = decoded("The JWT's payload", parts[1]);
        OidcReport.Signature signature = signature(token, header);
        Instant issued = time(claims, "iat");
        Instant notBefore = time(claims, "nbf");
        Instant expires = time(claims, "exp");
        Instant signedIn = time(claims, "auth_time");
        checkTimes(Stream.of(issued, notBefore).filter(Objects::nonNull).toList(), expires);
        String acr = first(claims, "acr");
        return new OidcReport.Token(
                "jwt",
                first(claims, "iss"),
                first(claims, "sub"),
                claims.shown("aud"),
                issued,
                notBefore,
                expires,
                signedIn,
                acr == null ? null : Level.ofUri(acr).map(Level::key).orElse(acr),
                header.root(),
                claims.root(),
                signature,
                findings);
    }

    private OidcReport.@Nullable Signature signature(String token, JsonDocument header) {
        String algorithm = Objects.requireNonNullElse(first(header, "alg"), "none");
        if (algorithm.equalsIgnoreCase("none")) {
            findings.add(Finding.error(
                    "jwt-unsigned", "Its alg is none, so it has no signature and anyone could have written it."));
            return null;
        }
        Stream.of("jku", "x5u", "jwk")
                .filter(header::has)
                .forEach(name -> findings.add(Finding.warning(
                        "jwt-key-ignored",
                        "Its header offers a key in " + name + ", which proves nothing and is not used.")));
        if (!Signatures.ALLOWED.contains(JWSAlgorithm.parse(algorithm))) {
            findings.add(Finding.error(
                    ErrorCode.ALGORITHM_NOT_ALLOWED.code(),
                    "It is signed with " + algorithm + ", and Ciconia takes only " + Signatures.ALLOWED + "."));
            return new OidcReport.Signature(algorithm, false, false, "nothing");
        }
        if (trusted.isEmpty()) {
            findings.add(Finding.warning(
                    "signature-unchecked",
                    "The signature was not checked. Supply the issuer's key set or certificate to check it."));
            return new OidcReport.Signature(algorithm, false, false, "nothing");
        }
        try {
            // Every key is tried, because a certificate has no kid.
            Signatures.verify(Signatures.parse(token), (selector, context) -> trusted);
            return new OidcReport.Signature(algorithm, true, true, "a key that you supplied");
        } catch (Refusal refusal) {
            findings.add(Finding.error(
                    refusal.error().code(),
                    refusal.error() == ErrorCode.SIGNATURE_INVALID
                            ? "It was signed with another key than you supplied, or changed after signing."
                            : refusal.sentence()));
            return new OidcReport.Signature(algorithm, false, false, "the keys that you supplied");
        }
    }

    private void checkTimes(List<Instant> starts, @Nullable Instant expires) {
        if (expires == null) {
            findings.add(Finding.warning("jwt-claim-invalid", "It does not say when it expires."));
        } else if (!expires.isAfter(now)) {
            findings.add(Finding.error("jwt-expired", "It expired at " + expires + "."));
        }
        starts.stream()
                .filter(now.plus(Limits.DEFAULT.clockSkew())::isBefore)
                .findFirst()
                .ifPresent(start ->
                        findings.add(Finding.error("jwt-not-yet-valid", "It is not valid until " + start + ".")));
    }

    private @Nullable Instant time(JsonDocument claims, String name) {
        JsonNode seconds = claims.root().path(name);
        if (seconds.isNumber() && seconds.asDouble(-1) >= 0 && seconds.asDouble(-1) < YEAR_10000) {
            return Instant.ofEpochSecond((long) seconds.asDouble());
        }
        if (claims.has(name)) {
            findings.add(Finding.error(
                    "jwt-claim-invalid",
                    name + " must be a number of seconds since 1970, not " + Refusal.oneLine(seconds) + "."));
        }
        return null;
    }

    private static JsonDocument decoded(String what, String part) {
        return InvalidInput.about(what, () -> JsonDocument.parse(new Base64URL(part).decode()));
    }

    private static @Nullable String first(JsonDocument json, String member) {
        return json.shown(member).stream().findFirst().orElse(null);
    }
}
