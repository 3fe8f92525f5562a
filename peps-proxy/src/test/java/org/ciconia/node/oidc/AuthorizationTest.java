package org.ciconia.node.oidc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ciconia.node.support.HandmadeClient.assertError;
import static org.ciconia.node.support.HandmadeClient.json;

import com.nimbusds.jwt.JWTClaimsSet;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import org.ciconia.identity.model.Level;
import org.ciconia.node.support.Federation;
import org.ciconia.node.support.HandmadeClient;
import org.ciconia.node.support.TestNode;
import org.ciconia.testkit.BrowserPage;
import org.ciconia.testkit.BrowserRequest;
import org.ciconia.testkit.Message;
import org.ciconia.testkit.TestBrowser;
import org.ciconia.testkit.cases.Delivery;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a client asks for at the authorization endpoint, and what it is told. */
class AuthorizationTest {

    private static final HandmadeClient SHOP = new HandmadeClient("shop");
    private static final HandmadeClient STRICT = new HandmadeClient("strict");

    @BeforeAll
    static void register() {
        Federation.register();
        SHOP.register(Map.of());
        STRICT.register(Map.of(), "allowedAttributes", List.of("givenName", "isAgeOver"), "leastLevel", "substantial");
    }

    @ParameterizedTest
    @CsvSource({"DE, query", "ES, form_post"})
    void aLoginEndsWithACodeTheStateAndTheIssuer(String country, String mode) throws Exception {
        Map<String, String> answer =
                SHOP.login(SHOP.request("country", country, "response_mode", mode, "ui_locales", "de"));
        HttpResponse<String> tokens = SHOP.redeem(answer.get("code"));
        JWTClaimsSet claims = SHOP.idTokenIn(tokens);

        assertThat(answer)
                .containsOnlyKeys("code", "state", "iss")
                .containsEntry("state", HandmadeClient.STATE)
                .containsEntry("iss", TestNode.URL);
        assertThat(claims.getSubject()).startsWith(country + "/DE/");
        assertThat(json(HandmadeClient.userinfo(tokens)).propertyNames())
                .containsExactlyInAnyOrder("sub", "given_name", "family_name", "birthdate", "name");
        assertThat(json(HandmadeClient.userinfo(tokens)).get("sub").asString()).isEqualTo(claims.getSubject());
    }

    @ParameterizedTest
    @CsvSource({
        "client_id, stranger, issuer-unknown",
        "client_id, , message-missing",
        "redirect_uri, , consumer-url-unknown",
        "redirect_uri, https://shop.example/callback/, consumer-url-unknown",
        "redirect_uri, https://shop.example/callback?more, consumer-url-unknown",
        "redirect_uri, https://SHOP.example/callback, consumer-url-unknown",
        "redirect_uri, https://strict.example/callback, consumer-url-unknown",
        "request_uri, urn:ietf:params:oauth:request_uri:other, request-uri-unknown"
    })
    void anUnverifiedClientOrAddressGetsAPage(String name, String value, String code) {
        BrowserPage page = TestNode.SERVER.newBrowser().assertRefused(SHOP.request(name, value), code);

        assertThat(page.redirect()).isNull();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            response_type         |                                        | invalid_request
            response_type         | id_token token                         | unsupported_response_type
            response_mode         | fragment                               | invalid_request
            scope                 | profile                                | invalid_scope
            code_challenge        |                                        | invalid_request
            code_challenge        | short                                  | invalid_request
            code_challenge_method | plain                                  | invalid_request
            code_challenge_method |                                        | invalid_request
            request               | eyJhbGciOiJub25lIn0.e30.               | request_not_supported
            request_uri           | https://shop.example/request           | invalid_request_uri
            prompt                | none                                   | login_required
            prompt                | none login                             | invalid_request
            prompt                | créer"                                 | invalid_request
            max_age               | -1                                     | invalid_request
            max_age               | 99999999999999999999                   | invalid_request
            claims                | [                                      | invalid_request
            claims                | null                                   | invalid_request
            claims                | {"id_token":[]}                        | invalid_request
            claims                | {"id_token":{"acr":{"essential":"1"}}} | invalid_request
            claims                | {"userinfo":{"age_over_999":null}}     | invalid_request
            id_token_hint         | eyJhbGciOiJub25lIn0.e30.               | invalid_request
            id_token_hint         | bnVsbA.bnVsbA.bnVsbA                   | invalid_request
            acr_values            | http://eidas.europa.eu/LoA/hihg        | unmet_authentication_requirements
            country               | FR                                     | invalid_request
            country               | Spain                                  | invalid_request
            """)
    void aBadRequestGetsTheProtocolsError(String name, String value, String error) throws Exception {
        Map<String, String> answer = SHOP.login(SHOP.request(name, value));

        assertThat(answer)
                .containsOnlyKeys("error", "error_description", "state", "iss")
                .containsEntry("error", error)
                .containsEntry("state", HandmadeClient.STATE);
        assertThat(answer.get("error_description")).matches("[a-z-]+ \\(reference [\\w-]{11}\\)[ !#-\\[\\]-~]*");
    }

    @Test
    void aBadEscapeDoesNotHideTheParametersBehindIt() {
        HttpResponse<String> response =
                TestNode.send(HttpRequest.newBuilder(URI.create(TestNode.URL + "/oidc/authorize"))
                        .header("Content-Type", "application/x-www-form-urlencoded")
                        .POST(HttpRequest.BodyPublishers.ofString(
                                SHOP.request().url().getRawQuery() + "&x=%zz&acr_values=" + Level.HIGH.uri())));

        assertThat(response.statusCode()).isEqualTo(400);
        assertThat(response.body()).contains("encoding-invalid");
    }

    @Test
    void aRepeatedParameterIsRefused() throws Exception {
        assertThat(SHOP.login(BrowserRequest.get(SHOP.request().url() + "&scope=openid")))
                .containsEntry("error", "invalid_request");
        TestNode.SERVER
                .newBrowser()
                .assertRefused(BrowserRequest.get(SHOP.request().url() + "&redirect_uri=x"), "parameter-repeated");
    }

    @Test
    void aSubjectIsLastingAndDiffersBetweenClients() throws Exception {
        assertThat(SHOP.claims().getSubject())
                .isEqualTo(SHOP.claims().getSubject())
                .isNotEqualTo(STRICT.claims().getSubject());
    }

    @Test
    void acrAndAuthTimeSayWhatHappened() throws Exception {
        Instant at = Instant.now().minusSeconds(100).truncatedTo(ChronoUnit.SECONDS);
        Delivery answer = answerTo(SHOP.request("acr_values", Level.LOW.uri()));

        JWTClaimsSet claims = claimsAfter(
                answer,
                answer.altered(m -> m.text("AuthnContextClassRef", Level.HIGH.uri())
                        .set("AuthnStatement", "AuthnInstant", at.toString())));

        assertThat(claims.getClaim("acr")).isEqualTo(Level.HIGH.uri());
        assertThat(claims.getLongClaim("auth_time")).isEqualTo(at.getEpochSecond());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            shop   | acr_values | http://eidas.europa.eu/LoA/high http://eidas.europa.eu/LoA/substantial
            shop   | claims     | {"id_token":{"acr":{"essential":true,"value":"http://eidas.europa.eu/LoA/substantial"}}}
            shop   | claims     | {"id_token":{"acr":{"values":["http://eidas.europa.eu/LoA/substantial"]}}}
            strict | acr_values | http://eidas.europa.eu/LoA/low
            """)
    void aLevelBelowTheOneAskedGetsNoCode(String id, String name, String value) throws Exception {
        HandmadeClient client = new HandmadeClient(id);
        Delivery answer = answerTo(client.request(name, value));

        BrowserRequest sent =
                answer.browser().untilItLeaves(answer.altered(m -> m.text("AuthnContextClassRef", Level.LOW.uri())));

        assertThat(client.answerIn(sent))
                .containsEntry("error", "unmet_authentication_requirements")
                .doesNotContainKey("code");
    }

    @Test
    void theLevelReachesThePeer() throws Exception {
        BrowserRequest sent = TestNode.SERVER
                .newBrowser()
                .untilItLeaves(SHOP.request("country", "ES", "acr_values", Level.HIGH.uri()));

        assertThat(Message.in(sent).find("QualityAuthenticationAssuranceLevel").getTextContent())
                .isEqualTo("4");
    }

    @ParameterizedTest
    @CsvSource({"max_age, 30, login_required", "prompt, login, login_required", "max_age, 600,"})
    void anOlderLoginThanWasAskedForGetsNoCode(String name, String value, String error) throws Exception {
        Delivery answer = answerTo(SHOP.request(name, value));

        BrowserRequest sent = answer.browser()
                .untilItLeaves(answer.altered(m -> m.set(
                        "AuthnStatement",
                        "AuthnInstant",
                        Instant.now().minusSeconds(200).toString())));

        assertThat(SHOP.answerIn(sent).get("error")).isEqualTo(error);
    }

    @Test
    void aHintAdmitsOnlyThatPerson() throws Exception {
        String hint = json(SHOP.redeem(SHOP.code())).get("id_token").asString();
        Delivery other = answerTo(SHOP.request("id_token_hint", hint));

        assertThat(SHOP.login(SHOP.request("id_token_hint", hint))).containsKey("code");
        assertThat(SHOP.answerIn(other.browser().untilItLeaves(other.altered(m -> m.text("NameID", "another")))))
                .containsEntry("error", "login_required");
        assertThat(STRICT.login(STRICT.request("id_token_hint", hint))).containsEntry("error", "invalid_request");
    }

    @Test
    void claimsGoWhereTheyWereAskedForAndNothingElseDoes() throws Exception {
        HttpResponse<String> tokens = SHOP.redeem(SHOP.code(
                "scope",
                "openid email unknown",
                "claims",
                "{\"id_token\":{\"age_over_18\":{\"essential\":true}},\"userinfo\":{\"gender\":null,\"shoe\":null}}"));

        assertThat(SHOP.idTokenIn(tokens).getClaims())
                .containsEntry("age_over_18", true)
                .doesNotContainKeys("gender", "birthdate", "given_name");
        assertThat(json(HandmadeClient.userinfo(tokens)).propertyNames())
                .containsExactlyInAnyOrder("sub", "email", "gender");
        assertThat(json(tokens).get("scope").asString()).isEqualTo("openid email");
    }

    @Test
    void aClientGetsOnlyItsAllowedAttributes() throws Exception {
        assertThat(STRICT.claims("scope", "openid profile email").getClaims())
                .containsKey("given_name")
                .doesNotContainKeys("family_name", "name", "birthdate", "email");
        assertThat(STRICT.login(STRICT.request("claims", "{\"userinfo\":{\"birthdate\":{\"essential\":true}}}"))
                        .get("error_description"))
                .startsWith("attribute-not-allowed");
    }

    @Test
    void thePagesFollowUiLocalesAndACancelIsAccessDenied() throws Exception {
        TestBrowser browser = TestNode.SERVER.newBrowser();
        BrowserPage countries = browser.open(browser.open(SHOP.request("country", null, "ui_locales", "fr-CA el-GR de"))
                .next());

        assertThat(countries.html().select("html").attr("lang")).isEqualTo("el");
        assertThat(SHOP.answerIn(
                        browser.open(countries.next().with("action", "cancel")).next()))
                .containsEntry("error", "access_denied");
    }

    @Test
    void promptConsentShowsTheValuesEvenAtHome() throws Exception {
        Delivery answer = answerTo(SHOP.request("prompt", "consent"));
        BrowserRequest consent = answer.browser().before("/consent/values", answer.genuine());

        assertThat(claimsAfter(answer, consent).getClaims()).containsKey("family_name");
    }

    @Test
    void aPushedRequestWorksOnceForItsOwnClientAndNothingCanBeAdded() throws Exception {
        HttpResponse<String> pushed =
                HandmadeClient.post("/oidc/par", SHOP.parameters("client_secret", HandmadeClient.SECRET));
        String uri = json(pushed).get("request_uri").asString();
        BrowserRequest request =
                SHOP.request("request_uri", uri, "state", "other", "redirect_uri", "https://elsewhere.example/");

        assertThat(pushed.statusCode()).isEqualTo(201);
        TestNode.SERVER.newBrowser().assertRefused(STRICT.request("request_uri", uri), "request-uri-unknown");
        assertThat(SHOP.login(request)).containsKey("code").containsEntry("state", HandmadeClient.STATE);
        TestNode.SERVER.newBrowser().assertRefused(request, "message-replayed");
    }

    @Test
    void aPushIsCheckedAtOnceAndCanBeDemanded() throws Exception {
        HandmadeClient pushing =
                new HandmadeClient("pushing").register(Map.of("require_pushed_authorization_requests", true));

        assertError(HandmadeClient.post("/oidc/par", SHOP.parameters()), 401, "invalid_client");
        assertError(
                HandmadeClient.post(
                        "/oidc/par",
                        SHOP.parameters(
                                "client_secret", HandmadeClient.SECRET, "redirect_uri", "https://elsewhere.example/")),
                400,
                "invalid_request");
        assertThat(pushing.login(pushing.request())).containsEntry("error", "invalid_request");
    }

    @Test
    void anOptionalClaimCannotMakeACompanyTheSubject() throws Exception {
        assertThat(SHOP.claims("scope", "openid", "claims", "{\"id_token\":{\"LegalName\":null}}")
                        .getSubject())
                .isEqualTo(SHOP.claims().getSubject());
    }

    @Test
    void twoDifferentDemandsForOneClaimAreRefused() throws Exception {
        String claims =
                "{\"id_token\":{\"acr\":{\"value\":\"%s\"}},\"userinfo\":{\"acr\":{\"essential\":true,\"value\":\"%s\"}}}";

        assertThat(SHOP.login(SHOP.request("claims", claims.formatted(Level.LOW.uri(), Level.HIGH.uri()))))
                .containsEntry("error", "invalid_request");
    }

    @Test
    void aLoopOfRefusedRequestsFillsNoAuditTrail() throws Exception {
        Instant start = Instant.now();
        try {
            for (int i = 0; i < 400; i++) {
                assertThat(SHOP.login(SHOP.request("prompt", "none"))).containsEntry("error", "login_required");
            }
            assertThat(TestNode.trailSince(start)).isNotEmpty().hasSizeLessThan(350);
        } finally {
            register();
        }
    }

    @Test
    void aLoginIsOnRecordLikeAnyOther() throws Exception {
        Instant start = Instant.now();
        SHOP.code();

        assertThat(TestNode.trailSince(start)).anyMatch(line -> line.matches("response.* shop success"));
    }

    private static Delivery answerTo(BrowserRequest request) throws Exception {
        return Federation.answerTo(TestNode.SERVER.newBrowser(), request);
    }

    private static JWTClaimsSet claimsAfter(Delivery answer, BrowserRequest next) throws Exception {
        return SHOP.idTokenIn(
                SHOP.redeem(SHOP.answerIn(answer.browser().untilItLeaves(next)).get("code")));
    }
}
