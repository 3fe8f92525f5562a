package org.ciconia.oidc.login;

import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import java.text.ParseException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.ciconia.identity.mapping.LevelRule;
import org.ciconia.identity.message.Skew;
import org.ciconia.identity.model.Identity;
import org.ciconia.identity.model.Level;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.oidc.claims.ClaimValues;
import org.ciconia.oidc.keys.Signatures;
import org.ciconia.oidc.party.OpenIdProvider;
import org.jspecify.annotations.Nullable;

/** The checks on an ID token's claims. */
record IdToken(JWTClaimsSet claims) {

    /** Keeps the type of {@code sub}. Nimbus turns any number into text, also one that it has rounded. */
    static IdToken of(SignedJWT token) {
        return new IdToken(new JWTClaimsSet.Builder(Signatures.claimed(token))
                .claim("sub", token.getPayload().toJSONObject().get("sub"))
                .build());
    }

    void requireIssuer(String issuer) {
        Refusal.unlessEqual(ErrorCode.ISSUER_WRONG, issuer, claims.getIssuer());
    }

    /** We trust no other audience, and no other party may have asked for the token. */
    void requireAudience(String clientId) {
        if (claims.getAudience().isEmpty() || !claims.getAudience().stream().allMatch(clientId::equals)) {
            throw new Refusal(ErrorCode.AUDIENCE_WRONG, clientId, claims.getAudience());
        }
        Object party = claims.getClaim("azp");
        if (party != null && !party.equals(clientId)) {
            throw new Refusal(ErrorCode.AUDIENCE_WRONG, clientId, "azp " + party);
        }
    }

    void requireCurrent(Skew skew, Duration lifetime) {
        Instant issued = time("iat", ErrorCode.PROVIDER_ANSWER_INVALID);
        skew.requireBegun("iat", issued);
        Optional.ofNullable(claims.getNotBeforeTime()).ifPresent(start -> skew.requireBegun("nbf", start.toInstant()));
        skew.requireNotEnded("exp", time("exp", ErrorCode.PROVIDER_ANSWER_INVALID));
        skew.requireNotEnded("the lifetime from iat", issued.plus(lifetime));
    }

    void requireNonce(String nonce) {
        Object found = claims.getClaim("nonce");
        if (!nonce.equals(found)) {
            throw new Refusal(ErrorCode.NONCE_WRONG, "the nonce of our request", found == null ? null : "another");
        }
    }

    Optional<String> acr() {
        Object acr = claims.getClaim("acr");
        if (acr != null && !(acr instanceof String)) {
            throw new Refusal(ErrorCode.PROVIDER_ANSWER_INVALID, "acr as a string", "another type");
        }
        return Optional.ofNullable((String) acr);
    }

    /** With no {@code acr}, or one that we do not know, it proves a login and no more. The identity has no attributes yet. */
    Identity authenticationAt(OpenIdProvider provider) {
        String level = acr().map(acr -> LevelRule.levelUri(provider.mapping().contexts(), acr))
                .orElse(Level.MINIMAL.uri());
        return Identity.atUri(level, Map.of())
                .with(new Identity.Authentication(authTime(), List.of(provider.issuer()), null, null, null))
                .atMost(provider.policy().highestLevel(), provider.policy().nonNotified());
    }

    void requireFreshLogin(Skew skew, @Nullable Instant since) {
        skew.requireBegun("auth_time", authTime());
        if (since != null && authTime().plus(skew.allowed()).isBefore(since)) {
            throw new Refusal(
                    ErrorCode.LOGIN_STALE,
                    "a login as new as max_age demands",
                    "an auth_time " + Duration.between(authTime(), since).toSeconds() + " s too early");
        }
    }

    String subject() {
        return new ClaimValues(claims.getClaims())
                .identifier("sub")
                .orElseThrow(() -> new Refusal(
                        ErrorCode.SUBJECT_UNUSABLE,
                        "a sub in the ID token, as a string or a 64-bit integer",
                        claims.getClaim("sub") == null ? null : "another value"));
    }

    @Override
    public String toString() {
        return "IdToken";
    }

    private Instant authTime() {
        return time("auth_time", ErrorCode.AUTHN_STATEMENT_MISSING);
    }

    private Instant time(String name, ErrorCode otherwise) {
        try {
            return Optional.ofNullable(claims.getDateClaim(name))
                    .orElseThrow(() -> new Refusal(otherwise, name + " in the ID token", null))
                    .toInstant();
        } catch (ParseException e) {
            throw new Refusal(otherwise, name + " as a number of seconds", "another type");
        }
    }
}
