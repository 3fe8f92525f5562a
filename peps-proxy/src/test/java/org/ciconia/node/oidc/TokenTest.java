package org.ciconia.node.oidc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ciconia.node.support.HandmadeClient.assertError;
import static org.ciconia.node.support.HandmadeClient.json;
import static org.ciconia.node.support.HandmadeClient.post;
import static org.ciconia.node.support.HandmadeClient.userinfo;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.ECDSASigner;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.ECKey;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.gen.ECKeyGenerator;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.PlainJWT;
import com.nimbusds.jwt.SignedJWT;
import com.nimbusds.oauth2.sdk.auth.ClientSecretBasic;
import com.nimbusds.oauth2.sdk.auth.JWTAuthentication;
import com.nimbusds.oauth2.sdk.auth.Secret;
import com.nimbusds.oauth2.sdk.id.ClientID;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ciconia.node.support.Federation;
import org.ciconia.node.support.HandmadeClient;
import org.ciconia.node.support.TestNode;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Who gets tokens for a code, and what the tokens open. */
class TokenTest {

    private static final HandmadeClient SHOP = new HandmadeClient("shop");
    private static final HandmadeClient APP = new HandmadeClient("app");
    private static final HandmadeClient BANK = new HandmadeClient("bank");
    private static ECKey key;

    @BeforeAll
    static void register() throws JOSEException {
        key = new ECKeyGenerator(Curve.P_256).keyID("one").generate();
        Federation.register();
        SHOP.register(Map.of());
        APP.register(Map.of("token_endpoint_auth_method", "none"));
        BANK.register(Map.of("token_endpoint_auth_method", "private_key_jwt", "jwks", new JWKSet(key).toJSONObject()));
    }

    @Test
    void aSecondUseOfACodeRevokesItsToken() throws Exception {
        String code = SHOP.code();
        HttpResponse<String> tokens = SHOP.redeem(code);
        assertThat(userinfo(tokens).statusCode()).isEqualTo(200);
        assertThat(tokens.headers().firstValue("Cache-Control")).hasValue("no-store");

        assertError(SHOP.redeem(code), 400, "invalid_grant");
        assertError(userinfo(tokens), 401, "invalid_token");
    }

    @Test
    void ofManyUsesAtOnceOnlyOneGetsTokens() throws Exception {
        String code = SHOP.code();

        assertThat(IntStream.range(0, 12)
                        .parallel()
                        .map(i -> SHOP.redeem(code).statusCode())
                        .boxed()
                        .toList())
                .containsOnly(200, 400)
                .containsOnlyOnce(200);
    }

    @ParameterizedTest
    @CsvSource({
        "code_verifier, aBjftJeZ4CVP-mB92K27uhbUJU1p1r_wW1gFWFOEjXk, 400, invalid_grant",
        "code_verifier, E9Melhoa2OwvFrEMTJguCHaoeK1t8URWbuGJSstw-cM, 400, invalid_grant",
        "code_verifier, , 400, invalid_grant",
        "redirect_uri, https://shop.example/other, 400, invalid_grant",
        "redirect_uri, , 400, invalid_grant",
        "code, other, 400, invalid_grant",
        "code, , 400, invalid_request",
        "grant_type, refresh_token, 400, unsupported_grant_type",
        "grant_type, , 400, invalid_request",
        "client_secret, another secret of some length, 401, invalid_client",
        "client_secret, , 401, invalid_client",
        "client_id, stranger, 401, invalid_client",
        "client_id, app, 401, invalid_client",
        "client_assertion, a.b.c, 400, invalid_request"
    })
    void oneWrongParameterIsRefusedAndLeavesTheCodeToItsOwner(String name, String value, int status, String error)
            throws Exception {
        String code = SHOP.code();

        assertError(SHOP.redeem(code, name, value), status, error);
        assertThat(SHOP.redeem(code).statusCode()).isEqualTo(200);
    }

    @Test
    void aPublicClientNeedsOnlyItsVerifierAndCannotUseAnothersCode() throws Exception {
        assertThat(APP.idTokenIn(APP.redeem(APP.code(), "client_secret", null)).getAudience())
                .containsExactly("app");
        assertError(
                APP.redeem(SHOP.code(), "client_secret", null, "redirect_uri", SHOP.redirectUri()),
                400,
                "invalid_grant");
    }

    @Test
    void aSecretMayComeInTheHeader() throws Exception {
        Map<String, String> form = SHOP.tokenRequest(SHOP.code(), "client_id", null, "client_secret", null);
        String header = new ClientSecretBasic(new ClientID("shop"), new Secret(HandmadeClient.SECRET))
                .toHTTPAuthorizationHeader();

        for (String wrong : List.of("Basic", "Basic !", "Basic Og==", "Basic c2hvcDol", "Bearer x")) {
            assertError(post("/oidc/token", form, "Authorization", wrong), 401, "invalid_client");
        }
        assertThat(post("/oidc/token", form, "Authorization", header).statusCode())
                .isEqualTo(200);
    }

    @Test
    void anAssertionWorksOnceForTheIssuerOrTheEndpoint() throws Exception {
        String used = signed(claims -> claims.audience(TestNode.URL + "/oidc/token"));

        assertThat(redeemWith(BANK.code(), signed(claims -> claims)).statusCode())
                .isEqualTo(200);
        assertThat(redeemWith(BANK.code(), used).statusCode()).isEqualTo(200);
        assertError(redeemWith(BANK.code(), used), 401, "invalid_client");
    }

    @Test
    void aWrongAssertionIsRefused() throws Exception {
        String code = BANK.code();
        SignedJWT byStranger = new SignedJWT(
                new JWSHeader.Builder(JWSAlgorithm.ES256).keyID("one").build(), usual().build());
        byStranger.sign(new ECDSASigner(new ECKeyGenerator(Curve.P_256).generate()));
        SignedJWT byPublicKey = new SignedJWT(new JWSHeader(JWSAlgorithm.HS256), usual().build());
        byPublicKey.sign(new MACSigner(key.toECPublicKey().getEncoded()));

        Stream.of(
                        new PlainJWT(usual().build()).serialize(),
                        byStranger.serialize(),
                        byPublicKey.serialize(),
                        "not a token",
                        signed(claims -> claims.issuer("shop")),
                        signed(claims -> claims.subject("shop").issuer("shop")),
                        signed(claims -> claims.audience("https://elsewhere.example")),
                        signed(claims -> claims.audience(List.of(TestNode.URL, "https://elsewhere.example"))),
                        signed(claims -> claims.jwtID(null)),
                        signed(claims -> claims.expirationTime(null)),
                        signed(claims -> claims.expirationTime(in(-100))),
                        signed(claims -> claims.expirationTime(in(100_000))),
                        signed(claims -> claims.notBeforeTime(in(600))))
                .forEach(assertion -> assertError(redeemWith(code, assertion), 401, "invalid_client"));
        assertError(BANK.redeem(code, "client_secret", null), 401, "invalid_client");
        assertThat(redeemWith(code, signed(claims -> claims)).statusCode()).isEqualTo(200);
    }

    @Test
    void theDatabaseNeverHoldsAValueACodeATokenOrASecret() throws Exception {
        String code = SHOP.code();
        String before = TestNode.stored();
        HttpResponse<String> tokens = SHOP.redeem(code);
        String token = json(tokens).get("access_token").asString();
        JWTClaimsSet claims = SHOP.idTokenIn(tokens);

        assertThat(before + TestNode.stored())
                .contains("redeemed")
                .doesNotContain(
                        code,
                        token.split("\\.")[1],
                        claims.getSubject(),
                        claims.getStringClaim("family_name"),
                        HandmadeClient.SECRET);
    }

    @Test
    void codesAndTokensRunOutAndEndWithTheirClient() throws Exception {
        HandmadeClient brief = new HandmadeClient("brief").register(Map.of());
        HttpResponse<String> ended = brief.redeem(brief.code());
        Federation.ADMIN.change("brief", Map.of("enabled", false)).ok();
        assertError(userinfo(ended), 401, "invalid_token");

        String code = SHOP.code();
        HttpResponse<String> tokens = SHOP.redeem(SHOP.code());
        age(61);
        assertError(SHOP.redeem(code), 400, "invalid_grant");
        assertThat(userinfo(tokens).statusCode()).isEqualTo(200);
        age(240);
        assertError(userinfo(tokens), 401, "invalid_token");
    }

    @Test
    void carelessCallsGetTheProtocolsError() throws Exception {
        String token = json(SHOP.redeem(SHOP.code())).get("access_token").asString();

        assertError(TestNode.send(to("/oidc/token?grant_type=authorization_code")), 400, "invalid_request");
        assertError(
                TestNode.send(to("/oidc/token")
                        .header("Content-Type", "application/json")
                        .header("Accept", "text/html")
                        .POST(HttpRequest.BodyPublishers.ofString("{}"))),
                400,
                "invalid_request");
        assertError(
                TestNode.send(to("/oidc/token")
                        .header("Content-Type", "application/x-www-form-urlencoded")
                        .POST(HttpRequest.BodyPublishers.ofString("code=%zz"))),
                400,
                "invalid_request");
        assertError(TestNode.send(to("/oidc/userinfo?access_token=" + token)), 400, "invalid_request");
        assertError(
                TestNode.send(to("/oidc/userinfo").header("Authorization", "Bearer " + token + "x")),
                401,
                "invalid_token");
        assertThat(TestNode.send(to("/oidc/userinfo")).headers().firstValue("WWW-Authenticate"))
                .hasValue("Bearer");
        assertThat(post("/oidc/userinfo", Map.of("access_token", token), "Origin", "https://app.example")
                        .headers()
                        .firstValue("Access-Control-Allow-Origin"))
                .hasValue("*");
    }

    private static HttpRequest.Builder to(String path) {
        return HttpRequest.newBuilder(URI.create(TestNode.URL + path));
    }

    private static void age(int seconds) {
        TestNode.bean(JdbcClient.class)
                .sql("UPDATE grants SET expires_at = expires_at - ?")
                .param(seconds * 1000)
                .update();
    }

    private static HttpResponse<String> redeemWith(String code, String assertion) {
        return BANK.redeem(
                code,
                "client_id",
                null,
                "client_secret",
                null,
                "client_assertion_type",
                JWTAuthentication.CLIENT_ASSERTION_TYPE,
                "client_assertion",
                assertion);
    }

    private static JWTClaimsSet.Builder usual() {
        return new JWTClaimsSet.Builder()
                .issuer("bank")
                .subject("bank")
                .audience(TestNode.URL)
                .jwtID(UUID.randomUUID().toString())
                .expirationTime(in(60));
    }

    private static String signed(UnaryOperator<JWTClaimsSet.Builder> change) throws JOSEException {
        SignedJWT token = new SignedJWT(
                new JWSHeader.Builder(JWSAlgorithm.ES256).keyID("one").build(),
                change.apply(usual()).build());
        token.sign(new ECDSASigner(key));
        return token.serialize();
    }

    private static Date in(int seconds) {
        return Date.from(Instant.now().plusSeconds(seconds));
    }
}
