package org.ciconia.mock.oidc;

import com.nimbusds.common.contenttype.ContentType;
import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.crypto.factories.DefaultJWSVerifierFactory;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import com.nimbusds.oauth2.sdk.AuthorizationCodeGrant;
import com.nimbusds.oauth2.sdk.ErrorObject;
import com.nimbusds.oauth2.sdk.OAuth2Error;
import com.nimbusds.oauth2.sdk.ParseException;
import com.nimbusds.oauth2.sdk.TokenRequest;
import com.nimbusds.oauth2.sdk.auth.ClientAuthentication;
import com.nimbusds.oauth2.sdk.auth.JWTAuthenticationClaimsSet;
import com.nimbusds.oauth2.sdk.auth.PrivateKeyJWT;
import com.nimbusds.oauth2.sdk.http.HTTPRequest;
import com.nimbusds.oauth2.sdk.id.Audience;
import com.nimbusds.oauth2.sdk.pkce.CodeChallenge;
import com.nimbusds.oauth2.sdk.pkce.CodeChallengeMethod;
import com.nimbusds.oauth2.sdk.pkce.CodeVerifier;
import com.nimbusds.oauth2.sdk.token.BearerAccessToken;
import com.nimbusds.oauth2.sdk.util.URLUtils;
import com.nimbusds.openid.connect.sdk.OIDCTokenResponse;
import com.nimbusds.openid.connect.sdk.token.OIDCTokens;
import java.security.PublicKey;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.ciconia.identity.message.ReplayCache;
import org.ciconia.identity.model.Level;
import org.ciconia.identity.model.Limits;
import org.ciconia.identity.party.Parties;
import org.ciconia.mock.citizen.Citizen;
import org.ciconia.web.store.Tickets;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Codes and access tokens. A code works once, for its own client, redirect URI and PKCE verifier. */
@Component
public record Grants(Tickets tickets, ReplayCache seen, Clock clock, Limits limits) {
    private static final Duration CODE_LIFETIME = Duration.ofMinutes(1);

    /** @param least the lowest level that the client takes */
    public record Grant(
            String issuer,
            Authorization asked,
            String username,
            String acr,
            Level least,
            Instant at,
            String redirectUri) {}

    record Userinfo(String issuer, Map<String, Object> claims) {}

    /** The token endpoint's refusal. */
    public static final class Denied extends Exception {
        private static final long serialVersionUID = 1L;
        private final ErrorObject error;

        Denied(ErrorObject error, String description) {
            super(description);
            this.error = error;
        }

        public int status() {
            return error.getHTTPStatusCode();
        }

        public Map<String, Object> body() {
            return error.setDescription(getMessage()).toJSONObject();
        }
    }

    public String codeFor(Grant grant) {
        return tickets.issue(grant, CODE_LIFETIME);
    }

    public Grant redeem(Provider provider, Map<String, String[]> form, Parties parties) throws Denied {
        TokenRequest request = parse(provider, form);
        Client client = authenticate(provider, request.getClientAuthentication(), parties);
        if (!(request.getAuthorizationGrant() instanceof AuthorizationCodeGrant code)) {
            throw new Denied(OAuth2Error.UNSUPPORTED_GRANT_TYPE, "Only codes are taken.");
        }
        CodeVerifier verifier = code.getCodeVerifier();
        return tickets.take(code.getAuthorizationCode().getValue(), Grant.class)
                .filter(grant -> grant.issuer().equals(provider.issuer())
                        && grant.asked().clientId().equals(client.id()))
                .filter(grant -> grant.redirectUri().equals(String.valueOf(code.getRedirectionURI())))
                .filter(grant -> verifier != null
                        && CodeChallenge.compute(CodeChallengeMethod.S256, verifier)
                                .getValue()
                                .equals(grant.asked().challenge()))
                .orElseThrow(() -> new Denied(
                        OAuth2Error.INVALID_GRANT,
                        "The code is used, expired or another's, or the redirect URI or verifier is wrong."));
    }

    public Tokens tokensFor(Grant grant, Citizen citizen, Provider provider) {
        Instant now = clock.instant();
        String subject = citizen.subject().username();
        JWTClaimsSet.Builder idToken = new JWTClaimsSet.Builder()
                .issuer(provider.issuer())
                .subject(subject)
                .audience(grant.asked().clientId())
                .issueTime(Date.from(now))
                .expirationTime(Date.from(now.plus(limits.messageLifetime())))
                .claim("nonce", grant.asked().nonce())
                .claim("acr", grant.acr())
                .claim("auth_time", grant.at().getEpochSecond());
        CitizenClaims.ofRepresentative(citizen).forEach(idToken::claim);
        Map<String, Object> userinfo =
                CitizenClaims.of(citizen.subject(), grant.asked().claims());
        userinfo.put("sub", subject);
        return new Tokens(idToken.build(), userinfo, provider.signingKeys().get(0));
    }

    public Map<String, Object> response(Tokens tokens, Provider provider) {
        String accessToken =
                tickets.issue(new Userinfo(provider.issuer(), tokens.userinfo()), limits.messageLifetime());
        return new OIDCTokenResponse(new OIDCTokens(
                        tokens.written(),
                        new BearerAccessToken(
                                accessToken, limits.messageLifetime().toSeconds(), null),
                        null))
                .toJSONObject();
    }

    public Optional<Map<String, Object>> userinfo(Provider provider, @Nullable String authorization) {
        try {
            return tickets.find(BearerAccessToken.parse(authorization).getValue(), Userinfo.class)
                    .filter(found -> found.issuer().equals(provider.issuer()))
                    .map(Userinfo::claims);
        } catch (ParseException e) {
            return Optional.empty();
        }
    }

    private static TokenRequest parse(Provider provider, Map<String, String[]> form) throws Denied {
        HTTPRequest http = new HTTPRequest(HTTPRequest.Method.POST, provider.url(Provider.TOKEN));
        http.setEntityContentType(ContentType.APPLICATION_URLENCODED);
        http.setBody(URLUtils.serializeParameters(Authorization.listed(form)));
        try {
            return TokenRequest.parse(http);
        } catch (ParseException | IllegalArgumentException e) {
            throw form.containsKey("client_assertion")
                    ? new Denied(OAuth2Error.INVALID_REQUEST, "The request cannot be read.")
                    : unauthenticated();
        }
    }

    private Client authenticate(Provider provider, @Nullable ClientAuthentication offered, Parties parties)
            throws Denied {
        if (!(offered instanceof PrivateKeyJWT assertion)) {
            throw unauthenticated();
        }
        Client client = Client.find(assertion.getClientID().getValue(), parties).orElseThrow(Grants::unauthenticated);
        JWTAuthenticationClaimsSet claims = assertion.getJWTAuthenticationClaimsSet();
        boolean genuine = client.keys().stream().anyMatch(key -> isSignedBy(assertion.getClientAssertion(), key))
                && claims.getAudience().equals(List.of(new Audience(provider.issuer())));
        Instant end = claims.getExpirationTime().toInstant().plus(limits.clockSkew());
        if (!genuine
                || clock.instant().isAfter(end)
                || claims.getJWTID() == null
                || !seen.add(client.id(), claims.getJWTID().getValue(), end)) {
            throw unauthenticated();
        }
        return client;
    }

    private static boolean isSignedBy(SignedJWT token, PublicKey key) {
        try {
            return Provider.ALGORITHMS.contains(token.getHeader().getAlgorithm())
                    && token.verify(new DefaultJWSVerifierFactory().createJWSVerifier(token.getHeader(), key));
        } catch (JOSEException e) {
            return false;
        }
    }

    private static Denied unauthenticated() {
        return new Denied(
                OAuth2Error.INVALID_CLIENT,
                "Send a new client assertion for this issuer, signed with a key in the node's SAML metadata.");
    }
}
