package org.ciconia.oidc.login;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.util.JSONObjectUtils;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.oauth2.sdk.auth.ClientAuthenticationMethod;
import com.nimbusds.oauth2.sdk.auth.ClientSecretBasic;
import com.nimbusds.oauth2.sdk.auth.JWTAuthentication;
import com.nimbusds.oauth2.sdk.auth.Secret;
import com.nimbusds.oauth2.sdk.id.ClientID;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.text.ParseException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.ciconia.fetch.Caller;
import org.ciconia.fetch.Caller.Reply;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.oidc.keys.TokenKeys;
import org.ciconia.oidc.party.OidcEndpoints;
import org.ciconia.oidc.party.OpenIdProvider;
import org.jspecify.annotations.Nullable;

/** Our calls to a provider's back channel. They go only to the endpoints of its registered discovery document. */
public record ProviderCalls(OidcEndpoints ours, TokenKeys keys, Caller caller, Clock clock) {
    private static final Duration ASSERTION_LIFETIME = Duration.ofMinutes(1);

    record Tokens(String idToken, String accessToken) {
        @Override
        public String toString() {
            return "Tokens";
        }
    }

    private interface Call {
        Reply make() throws IOException;
    }

    public String clientId(OpenIdProvider provider) {
        return Objects.requireNonNullElse(provider.account().clientId(), ours.issuer());
    }

    String redirectUri(OpenIdProvider provider) {
        return ours.url(provider.callbackPath());
    }

    /** Returns the {@code request_uri}. */
    String push(OpenIdProvider provider, Map<String, String> parameters) {
        Map<String, Object> answer = post(
                provider,
                "the endpoint for pushed requests",
                provider.metadata().getPushedAuthorizationRequestEndpointURI(),
                parameters);
        return member(answer, "request_uri", ".+");
    }

    Tokens redeem(Attempt attempt, String code) {
        Map<String, Object> answer = post(
                attempt.provider(),
                "the token endpoint",
                attempt.provider().metadata().getTokenEndpointURI(),
                Map.of(
                        "grant_type",
                        "authorization_code",
                        "code",
                        code,
                        "redirect_uri",
                        redirectUri(attempt.provider()),
                        "code_verifier",
                        attempt.verifier()));
        member(answer, "token_type", "(?i)bearer");
        // The access token goes into a header.
        return new Tokens(member(answer, "id_token", ".+"), member(answer, "access_token", "[ -~]+"));
    }

    Reply userinfo(OpenIdProvider provider, Tokens tokens) {
        return call(
                "the userinfo endpoint",
                () -> caller.get(
                        provider.metadata().getUserInfoEndpointURI(),
                        Map.of(
                                "Authorization",
                                "Bearer " + tokens.accessToken(),
                                "Accept",
                                "application/json, application/jwt")));
    }

    public static String encoded(Map<String, String> fields) {
        return fields.entrySet().stream()
                .map(field -> field.getKey() + "=" + URLEncoder.encode(field.getValue(), UTF_8))
                .collect(Collectors.joining("&"));
    }

    static Map<String, Object> objectIn(Reply reply, String from) {
        return parsed(reply)
                .orElseThrow(() ->
                        new Refusal(ErrorCode.PROVIDER_ANSWER_INVALID, "a JSON object from " + from, "other text"));
    }

    private Map<String, Object> post(
            OpenIdProvider provider, String endpoint, @Nullable URI url, Map<String, String> fields) {
        if (url == null) {
            throw new Refusal(ErrorCode.METADATA_INVALID, endpoint + " in the discovery document", null);
        }
        Map<String, String> form = new LinkedHashMap<>(fields);
        Map<String, String> headers = new HashMap<>(Map.of("Accept", "application/json"));
        String secret = provider.account().secret();
        if (secret == null) {
            form.putAll(Map.of(
                    "client_id",
                    clientId(provider),
                    "client_assertion_type",
                    JWTAuthentication.CLIENT_ASSERTION_TYPE,
                    "client_assertion",
                    assertionFor(provider)));
        } else if (takesSecretOnlyInForm(provider)) {
            form.putAll(Map.of("client_id", clientId(provider), "client_secret", secret));
        } else {
            headers.put(
                    "Authorization",
                    new ClientSecretBasic(new ClientID(clientId(provider)), new Secret(secret))
                            .toHTTPAuthorizationHeader());
        }
        return objectIn(call(endpoint, () -> caller.post(url, headers, encoded(form))), endpoint);
    }

    private static boolean takesSecretOnlyInForm(OpenIdProvider provider) {
        List<ClientAuthenticationMethod> methods = provider.metadata().getTokenEndpointAuthMethods();
        return methods != null
                && methods.contains(ClientAuthenticationMethod.CLIENT_SECRET_POST)
                && !methods.contains(ClientAuthenticationMethod.CLIENT_SECRET_BASIC);
    }

    /** Its audience is the issuer. With an endpoint there, a provider could name another's and get an assertion that works at it. */
    private String assertionFor(OpenIdProvider provider) {
        List<JWSAlgorithm> accepted =
                Objects.requireNonNullElse(provider.metadata().getTokenEndpointJWSAlgs(), TokenKeys.ALGORITHMS);
        JWSAlgorithm algorithm = keys.algorithms().stream()
                .filter(accepted::contains)
                .findFirst()
                .orElseThrow(() -> new Refusal(
                        ErrorCode.CLIENT_REFUSED,
                        "a provider that takes client assertions in one of " + keys.algorithms(),
                        accepted));
        Instant now = clock.instant();
        return keys.sign(
                new JWTClaimsSet.Builder()
                        .issuer(clientId(provider))
                        .subject(clientId(provider))
                        .audience(provider.issuer())
                        .jwtID(Crypto.randomToken())
                        .issueTime(Date.from(now))
                        .expirationTime(Date.from(now.plus(ASSERTION_LIFETIME)))
                        .build(),
                algorithm);
    }

    private static Reply call(String endpoint, Call call) {
        Reply reply;
        try {
            reply = call.make();
        } catch (IOException e) {
            throw new Refusal(
                    ErrorCode.PROVIDER_UNREACHABLE, "an answer from " + endpoint, "none, as " + e.getMessage());
        }
        if (reply.status() == 200 || reply.status() == 201) {
            return reply;
        }
        String expected = "a success from " + endpoint;
        throw parsed(reply)
                .flatMap(answer -> ProviderErrors.named(answer.get("error"), expected))
                .orElseGet(() -> new Refusal(errorOf(reply.status()), expected, reply));
    }

    private static ErrorCode errorOf(int status) {
        if (status >= 500 || status == 429) {
            return ErrorCode.PROVIDER_UNREACHABLE;
        }
        return status == 401 || status == 403 ? ErrorCode.CLIENT_REFUSED : ErrorCode.PROVIDER_ANSWER_INVALID;
    }

    private static Optional<Map<String, Object>> parsed(Reply reply) {
        try {
            return Optional.ofNullable(JSONObjectUtils.parse(reply.body()));
        } catch (ParseException e) {
            return Optional.empty();
        }
    }

    private static String member(Map<String, Object> answer, String name, String pattern) {
        if (answer.get(name) instanceof String text && text.matches(pattern)) {
            return text;
        }
        throw new Refusal(
                ErrorCode.PROVIDER_ANSWER_INVALID, "a usable " + name, answer.containsKey(name) ? "another" : null);
    }
}
