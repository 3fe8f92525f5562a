package org.ciconia.mock.login;

import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.oauth2.sdk.AuthorizationCode;
import com.nimbusds.oauth2.sdk.AuthorizationCodeGrant;
import com.nimbusds.oauth2.sdk.AuthorizationResponse;
import com.nimbusds.oauth2.sdk.ParseException;
import com.nimbusds.oauth2.sdk.ResponseType;
import com.nimbusds.oauth2.sdk.Scope;
import com.nimbusds.oauth2.sdk.TokenRequest;
import com.nimbusds.oauth2.sdk.auth.ClientAuthentication;
import com.nimbusds.oauth2.sdk.auth.ClientSecretPost;
import com.nimbusds.oauth2.sdk.auth.PrivateKeyJWT;
import com.nimbusds.oauth2.sdk.auth.Secret;
import com.nimbusds.oauth2.sdk.http.HTTPResponse;
import com.nimbusds.oauth2.sdk.id.ClientID;
import com.nimbusds.oauth2.sdk.id.Issuer;
import com.nimbusds.oauth2.sdk.id.State;
import com.nimbusds.oauth2.sdk.pkce.CodeChallengeMethod;
import com.nimbusds.oauth2.sdk.pkce.CodeVerifier;
import com.nimbusds.oauth2.sdk.token.BearerAccessToken;
import com.nimbusds.openid.connect.sdk.AuthenticationRequest;
import com.nimbusds.openid.connect.sdk.Nonce;
import com.nimbusds.openid.connect.sdk.OIDCClaimsRequest;
import com.nimbusds.openid.connect.sdk.OIDCTokenResponse;
import com.nimbusds.openid.connect.sdk.Prompt;
import com.nimbusds.openid.connect.sdk.UserInfoRequest;
import com.nimbusds.openid.connect.sdk.claims.ClaimRequirement;
import com.nimbusds.openid.connect.sdk.claims.ClaimsSetRequest;
import com.nimbusds.openid.connect.sdk.claims.IDTokenClaimsSet;
import com.nimbusds.openid.connect.sdk.op.OIDCProviderMetadata;
import com.nimbusds.openid.connect.sdk.token.OIDCTokens;
import com.nimbusds.openid.connect.sdk.validators.IDTokenValidator;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import org.ciconia.testkit.BrowserRequest;
import org.ciconia.testkit.TestBrowser;
import org.ciconia.testkit.TestKeys;
import org.junit.jupiter.api.Test;

/** The mock as an OpenID provider, for a client that is made of Nimbus's classes. */
class OpenIdProviderTest {
    private static final String ISSUER = MockLoginTest.MOCK.url() + "/es";
    private static final String NODE = MockLoginTest.NODE;
    private static final String CALLBACK = NODE + "/oidc/callback";
    private static final String LOA = "http://eidas.europa.eu/LoA/";

    private final TestBrowser browser = MockLoginTest.MOCK.newBrowser();
    private final CodeVerifier verifier = new CodeVerifier();
    private final Nonce nonce = new Nonce();

    @Test
    void aLoginGivesAnIdTokenThatVerifiesAndOnlyTheClaimsAskedFor() throws Exception {
        OIDCProviderMetadata metadata = OIDCProviderMetadata.resolve(new Issuer(ISSUER));
        assertThat(metadata.getCustomParameter("ciconia_test_idp")).isEqualTo(true);
        OIDCTokens tokens = OIDCTokenResponse.parse(redeem(code(), verifier, assertion("node")))
                .getOIDCTokens();
        IDTokenClaimsSet claims = new IDTokenValidator(
                        new Issuer(ISSUER),
                        new ClientID(NODE),
                        JWSAlgorithm.RS256,
                        metadata.getJWKSetURI().toURL())
                .validate(tokens.getIDToken(), nonce);
        assertThat(claims.getACR()).hasToString(LOA + "substantial");
        assertThat(new UserInfoRequest(metadata.getUserInfoEndpointURI(), tokens.getBearerAccessToken())
                        .toHTTPRequest()
                        .send()
                        .getBodyAsJSONObject())
                .isEqualTo(Map.of("sub", "lucia", "family_name", "Castañeda Ruiz"));
        assertThat(new UserInfoRequest(metadata.getUserInfoEndpointURI(), new BearerAccessToken())
                        .toHTTPRequest()
                        .send()
                        .getStatusCode())
                .isEqualTo(401);
    }

    @Test
    void aCodeWorksOnceAndOnlyWithItsVerifier() throws Exception {
        assertThat(redeem(code(), new CodeVerifier(), assertion("node")).getBody())
                .contains("invalid_grant");
        AuthorizationCode code = code();
        assertThat(redeem(code, verifier, assertion("node")).getStatusCode()).isEqualTo(200);
        assertThat(redeem(code, verifier, assertion("node")).getBody()).contains("invalid_grant");
    }

    @Test
    void aClientMustSignANewAssertionWithItsRegisteredKey() throws Exception {
        assertThat(redeem(code(), verifier, assertion("stranger")).getBody()).contains("invalid_client");
        assertThat(redeem(code(), verifier, new ClientSecretPost(new ClientID(NODE), new Secret()))
                        .getBody())
                .contains("invalid_client");
        ClientAuthentication once = assertion("node");
        assertThat(redeem(code(), verifier, once).getStatusCode()).isEqualTo(200);
        assertThat(redeem(code(), verifier, once).getBody()).contains("invalid_client");
    }

    @Test
    void aProvidersOwnCallbackIsTakenAndBindsTheCode() throws Exception {
        URI own = URI.create(CALLBACK + "/0123456789abcdef");
        URI answer = answerTo(request().redirectionURI(own));
        AuthorizationCode code =
                AuthorizationResponse.parse(answer).toSuccessResponse().getAuthorizationCode();

        assertThat(answer).hasPath(own.getPath());
        assertThat(redeem(code, verifier, assertion("node")).getBody()).contains("invalid_grant");
    }

    @Test
    void nobodyIsSentToAnAddressThatIsNotRegistered() {
        browser.assertRefused(asking(request().redirectionURI(URI.create(CALLBACK + "/"))), "consumer-url-unknown");
        String logout = ISSUER + "/oidc/logout?state=s&client_id=" + NODE + "&post_logout_redirect_uri=" + NODE;
        browser.assertRefused(BrowserRequest.get(logout + "/elsewhere"), "consumer-url-unknown");
        assertThat(browser.open(BrowserRequest.get(logout + "/oidc/logged-out")).redirect())
                .hasToString(NODE + "/oidc/logged-out?state=s");
    }

    @Test
    void whatCannotBeHonouredGetsTheProtocolsError() {
        assertThat(answerTo(request().prompt(new Prompt(Prompt.Type.NONE))).getQuery())
                .contains("error=login_required");
        assertThat(answerTo(request().codeChallenge((CodeVerifier) null, null)).getQuery())
                .contains("error=invalid_request", "pkce-missing");
        ClaimsSetRequest high = new ClaimsSetRequest()
                .add(new ClaimsSetRequest.Entry("acr")
                        .withClaimRequirement(ClaimRequirement.ESSENTIAL)
                        .withValues(List.of(LOA + "high")));
        assertThat(answerTo(request().claims(new OIDCClaimsRequest().withIDTokenClaimsRequest(high)))
                        .getQuery())
                .contains("error=unmet_authentication_requirements");
    }

    private AuthenticationRequest.Builder request() {
        return new AuthenticationRequest.Builder(
                        ResponseType.CODE, new Scope("openid"), new ClientID(NODE), URI.create(CALLBACK))
                .endpointURI(URI.create(ISSUER + "/oidc/authorize"))
                .state(new State())
                .nonce(nonce)
                .codeChallenge(verifier, CodeChallengeMethod.S256)
                .claims(new OIDCClaimsRequest().withUserInfoClaimsRequest(new ClaimsSetRequest().add("family_name")));
    }

    private static BrowserRequest asking(AuthenticationRequest.Builder request) {
        return BrowserRequest.get(request.build().toURI().toString());
    }

    private URI answerTo(AuthenticationRequest.Builder request) {
        BrowserRequest next = browser.open(asking(request)).next();
        return next.url().toString().startsWith(CALLBACK)
                ? next.url()
                : browser.open(browser.before("/login", next)
                                .with("username", "lucia")
                                .with("password", "secret"))
                        .redirect();
    }

    private AuthorizationCode code() throws ParseException {
        return AuthorizationResponse.parse(answerTo(request()))
                .toSuccessResponse()
                .getAuthorizationCode();
    }

    private static ClientAuthentication assertion(String key) throws JOSEException {
        return new PrivateKeyJWT(
                new ClientID(NODE),
                URI.create(ISSUER),
                JWSAlgorithm.RS256,
                (key.equals("node") ? MockLoginTest.NODE_KEY : TestKeys.rsa(key)).key(),
                null,
                null);
    }

    private static HTTPResponse redeem(AuthorizationCode code, CodeVerifier proof, ClientAuthentication client)
            throws IOException {
        return new TokenRequest.Builder(
                        URI.create(ISSUER + "/oidc/token"),
                        client,
                        new AuthorizationCodeGrant(code, URI.create(CALLBACK), proof))
                .build()
                .toHTTPRequest()
                .send();
    }
}
