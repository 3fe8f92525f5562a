package org.ciconia.mock.oidc;

import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.oauth2.sdk.GrantType;
import com.nimbusds.oauth2.sdk.ResponseMode;
import com.nimbusds.oauth2.sdk.ResponseType;
import com.nimbusds.oauth2.sdk.Scope;
import com.nimbusds.oauth2.sdk.auth.ClientAuthenticationMethod;
import com.nimbusds.oauth2.sdk.id.Issuer;
import com.nimbusds.oauth2.sdk.pkce.CodeChallengeMethod;
import com.nimbusds.openid.connect.sdk.SubjectType;
import com.nimbusds.openid.connect.sdk.claims.ACR;
import com.nimbusds.openid.connect.sdk.op.OIDCProviderMetadata;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.ciconia.identity.crypto.Keys;
import org.ciconia.identity.model.Level;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;

/** One mock IdP as an OpenID provider. */
public record Provider(String issuer, Keys keys) {
    public static final String DISCOVERY = "/.well-known/openid-configuration";
    public static final String AUTHORIZATION = "/oidc/authorize";
    public static final String TOKEN = "/oidc/token";
    public static final String USERINFO = "/oidc/userinfo";
    public static final String KEYS = "/oidc/jwks";
    public static final String LOGOUT = "/oidc/logout";

    static final List<JWSAlgorithm> ALGORITHMS = List.of(JWSAlgorithm.RS256, JWSAlgorithm.ES256);

    public Map<String, Object> discovery() {
        OIDCProviderMetadata metadata =
                new OIDCProviderMetadata(new Issuer(issuer), List.of(SubjectType.PUBLIC), url(KEYS));
        metadata.setAuthorizationEndpointURI(url(AUTHORIZATION));
        metadata.setTokenEndpointURI(url(TOKEN));
        metadata.setUserInfoEndpointURI(url(USERINFO));
        metadata.setEndSessionEndpointURI(url(LOGOUT));
        metadata.setResponseTypes(List.of(ResponseType.CODE));
        metadata.setResponseModes(List.of(ResponseMode.QUERY));
        metadata.setGrantTypes(List.of(GrantType.AUTHORIZATION_CODE));
        metadata.setCodeChallengeMethods(List.of(CodeChallengeMethod.S256));
        metadata.setScopes(new Scope("openid", "profile", "email", "address", "phone"));
        metadata.setACRs(
                Stream.of(Level.values()).map(level -> new ACR(level.uri())).toList());
        metadata.setIDTokenJWSAlgs(ALGORITHMS);
        metadata.setTokenEndpointAuthMethods(List.of(ClientAuthenticationMethod.PRIVATE_KEY_JWT));
        metadata.setTokenEndpointJWSAlgs(ALGORITHMS);
        metadata.setSupportsClaimsParams(true);
        metadata.setSupportsRequestURIParam(false);
        metadata.setSupportsAuthorizationResponseIssuerParam(true);
        metadata.setCustomParameter("ciconia_test_idp", true);
        return new TreeMap<>(metadata.toJSONObject());
    }

    /** The first one signs. */
    public List<SigningKey> signingKeys() {
        List<SigningKey> usable = keys.current().signing().stream()
                .flatMap(key -> SigningKey.of(key).stream())
                .toList();
        if (usable.isEmpty()) {
            throw new Refusal(
                    ErrorCode.ALGORITHM_NOT_ALLOWED, "an RSA or P-256 signing key for " + issuer, "only others");
        }
        return usable;
    }

    URI url(String path) {
        return URI.create(issuer + path);
    }
}
