package org.ciconia.oidc.login;

import com.nimbusds.jose.util.JSONObjectUtils;
import com.nimbusds.oauth2.sdk.Scope;
import com.nimbusds.oauth2.sdk.pkce.CodeChallenge;
import com.nimbusds.oauth2.sdk.pkce.CodeChallengeMethod;
import com.nimbusds.oauth2.sdk.pkce.CodeVerifier;
import com.nimbusds.openid.connect.sdk.OIDCScopeValue;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.identity.mapping.LevelRule;
import org.ciconia.identity.message.Message.Outbound;
import org.ciconia.identity.model.Level;
import org.ciconia.identity.model.Level.Assurance;
import org.ciconia.oidc.claims.ClaimValues;
import org.ciconia.oidc.party.OpenIdProvider;
import org.jspecify.annotations.Nullable;

/** Writes the request that sends a citizen to a provider. */
public record AuthorizationRequests(ProviderCalls calls, Clock clock) {
    /** A provider need not state {@code auth_time} without a {@code max_age}, so this one is sent where any session will do. */
    private static final Duration ANY_AGE = Duration.ofDays(365);

    public Outbound write(Attempt attempt) {
        OpenIdProvider provider = attempt.provider();
        Map<String, String> parameters = parametersOf(attempt);
        boolean pushed = provider.metadata().requiresPushedAuthorizationRequests();
        String query = ProviderCalls.encoded(
                pushed
                        ? Map.of("client_id", calls.clientId(provider), "request_uri", calls.push(provider, parameters))
                        : parameters);
        URI endpoint = provider.metadata().getAuthorizationEndpointURI();
        // A provider ignores every parameter beside a pushed request.
        return new Outbound(
                endpoint + (endpoint.getRawQuery() == null ? "?" : "&") + query,
                Map.of(),
                attempt.state(),
                Crypto.sha256Hex(query),
                pushed ? null : "ui_locales");
    }

    private Map<String, String> parametersOf(Attempt attempt) {
        OpenIdProvider provider = attempt.provider();
        Map<String, String> parameters = new LinkedHashMap<>();
        parameters.put("response_type", "code");
        parameters.put("client_id", calls.clientId(provider));
        parameters.put("redirect_uri", calls.redirectUri(provider));
        parameters.put("scope", String.join(" ", scopesOf(attempt)));
        parameters.put("state", attempt.state());
        parameters.put("nonce", attempt.nonce());
        parameters.put(
                "code_challenge",
                CodeChallenge.compute(CodeChallengeMethod.S256, new CodeVerifier(attempt.verifier()))
                        .getValue());
        parameters.put("code_challenge_method", "S256");
        List<String> levels = levelsOf(attempt);
        if (!levels.isEmpty()) {
            parameters.put("acr_values", String.join(" ", levels));
        }
        parameters.put("max_age", String.valueOf(greatestAge(attempt)));
        if (attempt.request().demands().freshSince() != null) {
            parameters.put("prompt", "login");
        }
        if (provider.metadata().supportsClaimsParam()) {
            parameters.put("claims", claimsOf(attempt, levels));
        }
        return parameters;
    }

    private long greatestAge(Attempt attempt) {
        Instant since = attempt.request().demands().freshSince();
        if (since == null) {
            return ANY_AGE.toSeconds();
        }
        return attempt.provider().forcesLogin()
                ? 0
                : Math.max(0, Duration.between(since, clock.instant()).toSeconds());
    }

    private static List<String> levelsOf(Attempt attempt) {
        Assurance asked = attempt.asked().assurance();
        return asked.equals(Assurance.atLeast(Level.MINIMAL))
                ? List.of()
                : LevelRule.contextsFor(attempt.provider().mapping().contexts(), asked);
    }

    private static List<String> scopesOf(Attempt attempt) {
        OpenIdProvider provider = attempt.provider();
        return Stream.of(
                        Stream.of("openid"),
                        provider.account().scopes().stream(),
                        attempt.claims().stream()
                                .flatMap(claim ->
                                        scopeOf(
                                                ClaimValues.topOf(claim),
                                                provider.metadata().getScopes())
                                                .stream()))
                .flatMap(scopes -> scopes)
                .distinct()
                .toList();
    }

    /** Some providers have a scope for each claim, which releases less than the standard one. */
    private static Optional<String> scopeOf(String claim, @Nullable Scope offered) {
        if (offered != null && offered.contains(claim)) {
            return Optional.of(claim);
        }
        return Stream.of(OIDCScopeValue.values())
                .filter(scope ->
                        scope.getClaimNames() != null && scope.getClaimNames().contains(claim))
                .map(OIDCScopeValue::getValue)
                .filter(scope -> offered == null || offered.contains(scope))
                .findFirst();
    }

    private static String claimsOf(Attempt attempt, List<String> levels) {
        OpenIdProvider provider = attempt.provider();
        List<String> required =
                provider.mapping().claimsFor(attempt.asked().keepingOptional(attribute -> false)).stream()
                        .map(ClaimValues::topOf)
                        .toList();
        Map<String, Object> idToken = new LinkedHashMap<>();
        if (!levels.isEmpty()) {
            idToken.put("acr", Map.of("essential", true, "values", levels));
        }
        Map<String, Object> userinfo = new LinkedHashMap<>();
        Map<String, Object> attributes = provider.metadata().getUserInfoEndpointURI() == null ? idToken : userinfo;
        attempt.claims().stream()
                .map(ClaimValues::topOf)
                .forEach(claim -> attributes.put(claim, Map.of("essential", required.contains(claim))));
        Map<String, Object> claims = new LinkedHashMap<>(Map.of("id_token", idToken, "userinfo", userinfo));
        claims.values().removeIf(Map.of()::equals);
        return JSONObjectUtils.toJSONString(claims);
    }
}
