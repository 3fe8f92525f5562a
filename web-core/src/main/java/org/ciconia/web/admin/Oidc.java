package org.ciconia.web.admin;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.proc.BadJOSEException;
import com.nimbusds.jwt.JWT;
import com.nimbusds.oauth2.sdk.AuthorizationCode;
import com.nimbusds.oauth2.sdk.AuthorizationCodeGrant;
import com.nimbusds.oauth2.sdk.GeneralException;
import com.nimbusds.oauth2.sdk.ResponseType;
import com.nimbusds.oauth2.sdk.Scope;
import com.nimbusds.oauth2.sdk.TokenRequest;
import com.nimbusds.oauth2.sdk.TokenResponse;
import com.nimbusds.oauth2.sdk.auth.ClientSecretBasic;
import com.nimbusds.oauth2.sdk.auth.Secret;
import com.nimbusds.oauth2.sdk.http.HTTPRequest;
import com.nimbusds.oauth2.sdk.id.ClientID;
import com.nimbusds.oauth2.sdk.id.Issuer;
import com.nimbusds.oauth2.sdk.id.State;
import com.nimbusds.oauth2.sdk.pkce.CodeChallengeMethod;
import com.nimbusds.oauth2.sdk.pkce.CodeVerifier;
import com.nimbusds.openid.connect.sdk.AuthenticationRequest;
import com.nimbusds.openid.connect.sdk.Nonce;
import com.nimbusds.openid.connect.sdk.OIDCTokenResponse;
import com.nimbusds.openid.connect.sdk.OIDCTokenResponseParser;
import com.nimbusds.openid.connect.sdk.claims.IDTokenClaimsSet;
import com.nimbusds.openid.connect.sdk.op.OIDCProviderConfigurationRequest;
import com.nimbusds.openid.connect.sdk.op.OIDCProviderMetadata;
import com.nimbusds.openid.connect.sdk.validators.IDTokenValidator;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.text.ParseException;
import java.util.Collection;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.web.registry.FetchSettings;
import org.ciconia.web.registry.Rejection;
import org.ciconia.web.settings.ServerSettings;
import org.ciconia.web.settings.Settings;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;

/** The authorisation code flow, with PKCE. The provider is first contacted when someone signs in, so it may start later than we do. */
@Component
record Oidc(OidcSettings settings, FetchSettings fetching, ServerSettings server) {

    Oidc {
        Settings.check(
                settings.issuer() == null
                        || server.demo()
                        || "https".equals(settings.issuer().getScheme()),
                "ciconia.oidc.issuer must begin with https://");
    }

    /** Three random values, which the browser keeps in a cookie while it is away. */
    record Attempt(String state, String nonce, String verifier) {
        static Attempt from(String secret) {
            return new Attempt(
                    Crypto.sha256Hex("state" + secret),
                    Crypto.sha256Hex("nonce" + secret),
                    Crypto.sha256Hex("verifier" + secret));
        }
    }

    record Person(String name, Collection<?> roles) {}

    URI begin(Attempt attempt) {
        try {
            return new AuthenticationRequest.Builder(
                            ResponseType.CODE,
                            new Scope("openid", "profile"),
                            new ClientID(settings.clientId()),
                            callback())
                    .endpointURI(provider().getAuthorizationEndpointURI())
                    .state(new State(attempt.state()))
                    .nonce(new Nonce(attempt.nonce()))
                    .codeChallenge(new CodeVerifier(attempt.verifier()), CodeChallengeMethod.S256)
                    .build()
                    .toURI();
        } catch (IOException | GeneralException e) {
            throw failed(e.getMessage());
        }
    }

    Person finish(Attempt attempt, String code) {
        try {
            OIDCProviderMetadata provider = provider();
            JWT token = redeem(provider, attempt, code);
            JWKSet keys = JWKSet.parse(new HTTPRequest(HTTPRequest.Method.GET, provider.getJWKSetURI())
                    .send(new Backchannel(fetching.network()))
                    .getBody());
            JWSAlgorithm algorithm = JWSAlgorithm.Family.SIGNATURE.stream()
                    .filter(token.getHeader().getAlgorithm()::equals)
                    .findFirst()
                    .orElse(JWSAlgorithm.RS256);
            IDTokenClaimsSet claims = new IDTokenValidator(
                            provider.getIssuer(), new ClientID(settings.clientId()), algorithm, keys)
                    .validate(token, new Nonce(attempt.nonce()));
            return new Person(
                    Objects.requireNonNullElse(
                            claims.getStringClaim("preferred_username"),
                            claims.getSubject().getValue()),
                    rolesIn(claims));
        } catch (IOException | GeneralException | ParseException | BadJOSEException | JOSEException e) {
            throw failed(e.getMessage());
        }
    }

    private JWT redeem(OIDCProviderMetadata provider, Attempt attempt, String code)
            throws IOException, GeneralException {
        Secret secret = new Secret(
                Files.readString(Objects.requireNonNull(settings.clientSecret()).toPath())
                        .strip());
        TokenRequest request = new TokenRequest.Builder(
                        provider.getTokenEndpointURI(),
                        new ClientSecretBasic(new ClientID(settings.clientId()), secret),
                        new AuthorizationCodeGrant(
                                new AuthorizationCode(code), callback(), new CodeVerifier(attempt.verifier())))
                .build();
        TokenResponse response =
                OIDCTokenResponseParser.parse(request.toHTTPRequest().send(new Backchannel(fetching.network())));
        if (response instanceof OIDCTokenResponse success
                && success.getOIDCTokens().getIDToken() != null) {
            return success.getOIDCTokens().getIDToken();
        }
        throw failed(
                response.indicatesSuccess()
                        ? "no ID token"
                        : response.toErrorResponse().getErrorObject().getCode());
    }

    private Collection<?> rolesIn(IDTokenClaimsSet claims) {
        Object found = claims.toJSONObject();
        for (String step : settings.rolesClaim().split("\\.", -1)) {
            found = found instanceof Map<?, ?> object ? object.get(step) : null;
        }
        return found instanceof Collection<?> roles
                ? roles
                : Stream.ofNullable(found).toList();
    }

    private OIDCProviderMetadata provider() throws IOException, GeneralException {
        URI issuer = settings.issuer();
        if (issuer == null) {
            throw failed("ciconia.oidc.issuer is not set");
        }
        OIDCProviderMetadata provider =
                OIDCProviderMetadata.parse(new OIDCProviderConfigurationRequest(new Issuer(issuer))
                        .toHTTPRequest()
                        .send(new Backchannel(fetching.network()))
                        .getBodyAsJSONObject());
        if (!provider.getIssuer().equals(new Issuer(issuer))) {
            throw failed("the provider calls itself " + provider.getIssuer() + ", not " + issuer);
        }
        return provider;
    }

    private URI callback() {
        return settings.at(SignIn.CALLBACK);
    }

    static Rejection failed(@Nullable String reason) {
        return new Rejection(
                HttpStatus.UNAUTHORIZED,
                "sign-in-failed",
                "Signing in with OpenID Connect failed: " + Refusal.oneLine(reason) + ".");
    }
}
