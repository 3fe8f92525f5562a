package org.ciconia.registry.signin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.source.ImmutableJWKSet;
import com.nimbusds.jose.util.JSONObjectUtils;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.text.ParseException;
import java.util.Base64;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.ciconia.fetch.FetchSettings;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.web.admin.AdminPort;
import org.ciconia.web.admin.Staff;
import org.ciconia.web.settings.ServerSettings;
import org.ciconia.web.settings.Settings;
import org.jspecify.annotations.Nullable;
import org.springframework.http.client.HttpComponentsClientHttpRequestFactory;
import org.springframework.security.core.AuthenticationException;
import org.springframework.security.oauth2.client.authentication.OAuth2LoginAuthenticationToken;
import org.springframework.security.oauth2.client.endpoint.RestClientAuthorizationCodeTokenResponseClient;
import org.springframework.security.oauth2.client.oidc.authentication.OidcAuthorizationCodeAuthenticationProvider;
import org.springframework.security.oauth2.client.oidc.authentication.OidcIdTokenValidator;
import org.springframework.security.oauth2.client.registration.ClientRegistration;
import org.springframework.security.oauth2.client.registration.ClientRegistrations;
import org.springframework.security.oauth2.core.ClientAuthenticationMethod;
import org.springframework.security.oauth2.core.endpoint.OAuth2AuthorizationExchange;
import org.springframework.security.oauth2.core.endpoint.OAuth2AuthorizationRequest;
import org.springframework.security.oauth2.core.endpoint.OAuth2AuthorizationResponse;
import org.springframework.security.oauth2.core.http.converter.OAuth2AccessTokenResponseHttpMessageConverter;
import org.springframework.security.oauth2.core.oidc.user.DefaultOidcUser;
import org.springframework.security.oauth2.core.oidc.user.OidcUser;
import org.springframework.security.oauth2.jose.jws.SignatureAlgorithm;
import org.springframework.security.oauth2.jwt.JwtValidators;
import org.springframework.security.oauth2.jwt.NimbusJwtDecoder;
import org.springframework.stereotype.Component;
import org.springframework.web.client.RestClient;
import org.springframework.web.client.RestClientException;

/**
 * Spring Security's authorisation code flow with PKCE, through the proxy and authorities of the fetch settings. The provider is first
 * contacted when someone signs in, so it may start later than we do. State, nonce and code verifier all derive from one secret in the
 * browser's cookie, so nothing is stored for a caller who is not signed in.
 */
@Component
record OidcClient(OidcSettings settings, FetchSettings fetching, ServerSettings server) {
    private static final int LONGEST_ANSWER = 1 << 20;

    OidcClient {
        Settings.check(
                settings.issuer() == null
                        || server.demo()
                        || "https".equals(settings.issuer().getScheme()),
                "ciconia.oidc.issuer must begin with https://");
    }

    /** Returns the URL to send the browser to. */
    String begin(String secret) {
        return withProvider((provider, rest) -> request(provider, secret).getAuthorizationRequestUri());
    }

    /** @param field gives a parameter of the provider's redirect */
    Staff finish(@Nullable String secret, UnaryOperator<String> field) {
        String state = field.apply("state");
        if (secret == null || !Crypto.sha256Hex("state" + secret).equals(state)) {
            throw failed("it did not begin in this browser at " + settings.adminUrl());
        }
        if (field.apply("code").isBlank()) {
            throw failed(field.apply("error"));
        }
        var response = OAuth2AuthorizationResponse.success(field.apply("code"))
                .state(state)
                .redirectUri(settings.at(AdminPort.OIDC_CALLBACK))
                .build();
        return staffOf(withProvider((provider, rest) -> {
            var exchange = new OAuth2AuthorizationExchange(request(provider, secret), response);
            var result = authenticator(rest).authenticate(new OAuth2LoginAuthenticationToken(provider, exchange));
            return (OidcUser) requireNonNull(requireNonNull(result).getPrincipal());
        }));
    }

    private Staff staffOf(OidcUser user) {
        Object claim = user.getClaims();
        for (String step : settings.rolesClaim().split("\\.", -1)) {
            claim = claim instanceof Map<?, ?> object ? object.get(step) : null;
        }
        Collection<?> roles = claim instanceof Collection<?> list
                ? list
                : Stream.ofNullable(claim).toList();
        boolean admin = roles.contains(settings.adminRole());
        if (!admin && !roles.contains(settings.viewerRole())) {
            throw failed("you have neither the role " + settings.adminRole() + " nor " + settings.viewerRole());
        }
        return new Staff(
                Refusal.oneLine(requireNonNullElse(user.getPreferredUsername(), user.getName())), admin, "", null);
    }

    private OAuth2AuthorizationRequest request(ClientRegistration provider, String secret) {
        String nonce = Crypto.sha256Hex("nonce" + secret);
        String verifier = Crypto.sha256Hex("verifier" + secret);
        return OAuth2AuthorizationRequest.authorizationCode()
                .authorizationUri(requireNonNull(provider.getProviderDetails().getAuthorizationUri()))
                .clientId(settings.clientId())
                .redirectUri(settings.at(AdminPort.OIDC_CALLBACK))
                .scope("openid", "profile")
                .state(Crypto.sha256Hex("state" + secret))
                .attributes(Map.of("nonce", nonce, "code_verifier", verifier))
                .additionalParameters(
                        Map.of("nonce", s256(nonce), "code_challenge", s256(verifier), "code_challenge_method", "S256"))
                .build();
    }

    private static OidcAuthorizationCodeAuthenticationProvider authenticator(RestClient rest) {
        var tokens = new RestClientAuthorizationCodeTokenResponseClient();
        tokens.setRestClient(rest.mutate()
                .configureMessageConverters(converters ->
                        converters.addCustomConverter(new OAuth2AccessTokenResponseHttpMessageConverter()))
                .build());
        var authenticator = new OidcAuthorizationCodeAuthenticationProvider(
                tokens, user -> new DefaultOidcUser(List.of(), user.getIdToken()));
        authenticator.setJwtDecoderFactory(provider -> {
            NimbusJwtDecoder decoder = NimbusJwtDecoder.withJwkSource(new ImmutableJWKSet<>(keysOf(provider, rest)))
                    .jwsAlgorithms(allowed -> allowed.addAll(List.of(SignatureAlgorithm.values())))
                    .build();
            decoder.setJwtValidator(JwtValidators.createDefaultWithValidators(new OidcIdTokenValidator(provider)));
            return decoder;
        });
        return authenticator;
    }

    private static JWKSet keysOf(ClientRegistration provider, RestClient rest) {
        try {
            return JWKSet.parse(
                    json(rest, requireNonNull(provider.getProviderDetails().getJwkSetUri())));
        } catch (ParseException e) {
            throw failed(e.getMessage());
        }
    }

    private <T> T withProvider(BiFunction<ClientRegistration, RestClient, T> step) {
        try (CloseableHttpClient client = fetching.network().clientOfSettings(LONGEST_ANSWER)) {
            RestClient rest = RestClient.builder()
                    .requestFactory(new HttpComponentsClientHttpRequestFactory(client))
                    .build();
            return step.apply(discover(rest), rest);
        } catch (IOException | ParseException | RestClientException | AuthenticationException e) {
            throw failed(e.getMessage());
        }
    }

    private ClientRegistration discover(RestClient rest) throws IOException, ParseException {
        String issuer = Objects.toString(settings.issuer(), "");
        if (issuer.isEmpty()) {
            throw failed("ciconia.oidc.issuer is not set");
        }
        Map<String, Object> metadata = json(rest, issuer.replaceFirst("/$", "") + "/.well-known/openid-configuration");
        if (!issuer.equals(metadata.get("issuer"))) {
            throw failed("the provider calls itself " + metadata.get("issuer") + ", not " + issuer);
        }
        try {
            String secret =
                    Files.readString(requireNonNull(settings.clientSecret()).toPath());
            return ClientRegistrations.fromOidcConfiguration(metadata)
                    .clientId(settings.clientId())
                    .clientSecret(secret.strip())
                    .clientAuthenticationMethod(ClientAuthenticationMethod.CLIENT_SECRET_BASIC)
                    .build();
        } catch (IllegalArgumentException e) {
            // This is how Spring Security says that the provider's metadata is incomplete.
            throw failed(e.getMessage());
        }
    }

    private static Map<String, Object> json(RestClient rest, String url) throws ParseException {
        byte[] body = rest.get().uri(URI.create(url)).retrieve().body(byte[].class);
        return JSONObjectUtils.parse(body == null ? "" : new String(body, UTF_8));
    }

    private static String s256(String text) {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(Crypto.sha256(text));
    }

    private static InvalidInput failed(@Nullable String reason) {
        return new InvalidInput(
                "sign-in-failed", "Signing in with OpenID Connect failed: " + Refusal.oneLine(reason) + ".");
    }
}
