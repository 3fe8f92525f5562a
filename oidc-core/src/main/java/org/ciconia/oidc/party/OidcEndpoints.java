package org.ciconia.oidc.party;

/** A node's OpenID Connect routes. Its issuer is its public URL. */
public record OidcEndpoints(String issuer) {

    public static final String DISCOVERY = "/.well-known/openid-configuration";
    public static final String KEYS = "/oidc/jwks";
    public static final String AUTHORIZATION = "/oidc/authorize";
    public static final String PUSHED_REQUEST = "/oidc/par";
    public static final String TOKEN = "/oidc/token";
    public static final String USERINFO = "/oidc/userinfo";
    public static final String LOGOUT = "/oidc/logout";

    /** Where a national provider sends the citizen back. */
    public static final String CALLBACK = "/oidc/callback";

    /** Where it sends them after signing them out. */
    public static final String LOGOUT_CALLBACK = "/oidc/logged-out";

    public String url(String path) {
        return issuer + path;
    }
}
