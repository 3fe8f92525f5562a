package org.ciconia.node.logout;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.ciconia.node.logout.Visitor.title;

import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.PlainJWT;
import com.nimbusds.jwt.SignedJWT;
import java.net.URI;
import java.net.URLEncoder;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ciconia.node.support.HandmadeClient;
import org.ciconia.node.support.Partners;
import org.ciconia.node.support.TestNode;
import org.ciconia.oidc.keys.TokenKeys;
import org.ciconia.testkit.BrowserPage;
import org.ciconia.testkit.BrowserRequest;
import org.ciconia.testkit.Message;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.jdbc.core.simple.JdbcClient;

/** An OpenID Connect client signs a citizen out. */
class EndSessionTest {
    private static final String BYE = "https://app.example/bye?from=node";
    private static final String QUESTION = "Do you want to sign out?";

    private final Visitor visitor = new Visitor();
    private final HandmadeClient client = new HandmadeClient("app");

    @BeforeEach
    void register() {
        Visitor.register();
        client.register(Map.of("post_logout_redirect_uris", List.of(BYE)));
    }

    @Test
    void theIdTokenOfALoginSignsOutAtTheIdpAndReturnsWithTheState() {
        Message toIdp = Message.in(visitor.browser().untilItLeaves(client.request("scope", "openid")));
        String code = client.answerIn(
                        visitor.browser().untilItLeaves(Visitor.idpAnswers(toIdp, UnaryOperator.identity())))
                .get("code");
        String idToken =
                HandmadeClient.json(client.redeem(code)).get("id_token").asString();

        BrowserRequest passedOn =
                visitor.leaves(get("id_token_hint", idToken, "post_logout_redirect_uri", BYE, "state", "a b&c"));

        assertThat(passedOn.url()).hasToString(Visitor.IDP_LOGOUT);
        assertThat(visitor.leaves(Visitor.signed("/saml/sp-slo", Visitor.logoutResponse(passedOn)))
                        .url())
                .hasToString(BYE + "&state=a+b%26c");
    }

    @Test
    void anExpiredHintWillDoByPostToo() {
        BrowserRequest post = new BrowserRequest(
                URI.create(TestNode.URL + "/oidc/logout"),
                List.of(
                        Map.entry("id_token_hint", hint(TestNode.URL, "app")),
                        Map.entry("post_logout_redirect_uri", BYE)));

        assertThat(visitor.leaves(post).url()).hasToString(BYE);
        assertThat(visitor.leaves(post).url()).as("a second click").hasToString(BYE);
        assertThat(visitor.nextLoginIsForced()).isTrue();
    }

    @Test
    void aHintIsRecordedOnceHoweverOftenItIsSignedOrSent() {
        JWTClaimsSet claims = new JWTClaimsSet.Builder()
                .issuer(TestNode.URL)
                .audience("app")
                .subject("DE/DE/2")
                .build();
        JdbcClient db = TestNode.bean(JdbcClient.class);
        var steps = db.sql("SELECT hash FROM taken_steps").query(String.class);
        List<String> before = steps.list();
        Instant start = Instant.now();

        for (int i = 0; i < 3; i++) {
            String hint = TestNode.bean(TokenKeys.class).sign(claims, JWSAlgorithm.ES256);
            BrowserRequest request = get("id_token_hint", hint, "post_logout_redirect_uri", BYE, "state", "s" + i);
            assertThat(new Visitor().leaves(request).url()).hasToString(BYE + "&state=s" + i);
        }

        assertThat(TestNode.trailSince(start))
                .filteredOn(event -> event.startsWith("logout-"))
                .containsExactlyInAnyOrder("logout-request-in app received", "logout-response-out app sent");
        assertThat(steps.list()).isSubsetOf(before);
    }

    @Test
    void withoutAHintNothingEndsUntilTheCitizenSaysYes() {
        BrowserPage question = visitor.landsOn(get("client_id", "app", "post_logout_redirect_uri", BYE));

        assertThat(title(question)).isEqualTo(QUESTION);
        assertThat(visitor.nextLoginIsForced()).isFalse();
        assertThat(visitor.leaves(question.next()).url()).hasToString(BYE);
        assertThat(visitor.leaves(question.next()).url()).as("a second click").hasToString(BYE);
        assertThat(title(visitor.landsOn(BrowserRequest.get(question.html().location()))))
                .as("Back")
                .isEqualTo("You have signed out");
        assertThat(visitor.nextLoginIsForced()).isTrue();
    }

    @Test
    void anotherSiteCannotSayYesForTheCitizen() {
        BrowserRequest yes = new Visitor().landsOn("/oidc/logout").next();
        visitor.browser().assertRefused(yes, "cookie-missing");
        visitor.signIn();

        assertThat(title(visitor.landsOn(yes))).isEqualTo(QUESTION);
        assertThat(title(visitor.landsOn(yes.with("logout", "junk")))).isEqualTo(QUESTION);
        assertThat(visitor.nextLoginIsForced()).isFalse();
    }

    @Test
    void aHintAboutSomeoneElseNeedsTheCitizensYes() {
        visitor.signIn();

        assertThat(title(visitor.landsOn(get("id_token_hint", hint(TestNode.URL, "app")))))
                .isEqualTo(QUESTION);
    }

    @Test
    void withoutAnAddressTheCitizenStaysOnOurPageInTheClientsLanguage() {
        BrowserPage page = visitor.landsOn(get("id_token_hint", hint(TestNode.URL, "app"), "ui_locales", "fr de-AT"));

        assertThat(title(page)).isEqualTo("Sie haben sich abgemeldet");
        assertThat(page.html().select("main a")).isEmpty();
        visitor.signIn();
        assertThat(title(visitor.landsOn("/logout/done?lang=en")))
                .as("after a new login")
                .isEqualTo(QUESTION);
    }

    static Stream<Arguments> faults() throws Exception {
        String good = hint(TestNode.URL, "app");
        String back = "post_logout_redirect_uri";
        return Stream.of(
                fault("consumer-url-unknown", "id_token_hint", good, back, BYE + "&more"),
                fault("consumer-url-unknown", "client_id", "app", back, "https://app.example/callback"),
                fault("request-invalid", back, BYE),
                fault("issuer-unknown", "client_id", "stranger", back, BYE),
                fault("issuer-unknown", "client_id", Partners.SP, back, BYE),
                fault("request-invalid", "id_token_hint", "junk", "client_id", "app", back, BYE),
                fault("request-invalid", "id_token_hint", good.substring(0, good.length() - 6) + "AAAAAA", back, BYE),
                fault(
                        "request-invalid",
                        "id_token_hint",
                        new PlainJWT(SignedJWT.parse(good).getJWTClaimsSet()).serialize(),
                        back,
                        BYE),
                fault("request-invalid", "id_token_hint", hint("https://other.example", "app"), back, BYE),
                fault("request-invalid", "id_token_hint", hint(TestNode.URL, "other"), "client_id", "app", back, BYE),
                fault("request-invalid", "id_token_hint", good, back, BYE, "state", "s".repeat(1025)),
                fault("message-too-large", "id_token_hint", good, back, BYE, "state", "€".repeat(1024)),
                fault("parameter-repeated", "id_token_hint", good, back, BYE, back, BYE));
    }

    @ParameterizedTest(name = "{index}: {0}")
    @MethodSource("faults")
    void aFaultyRequestLetsTheCitizenSignOutAndLeadsNowhere(String code, BrowserRequest request) {
        BrowserPage question = visitor.assertFault(request, code);

        assertThat(title(visitor.landsOn(question.next()))).isEqualTo("You have signed out");
        assertThat(visitor.landsOn("/logout/return").redirect()).isNull();
    }

    @Test
    void anAddressThatWasWithdrawnMeanwhileIsNotUsed() {
        BrowserPage question = visitor.landsOn(get("client_id", "app", "post_logout_redirect_uri", BYE));
        TestNode.reset();
        client.register(Map.of());

        assertThat(title(visitor.landsOn(question.next()))).isEqualTo("You have signed out");
    }

    private static Arguments fault(String code, String... parameters) {
        return Arguments.of(code, get(parameters));
    }

    /** One that expired long ago. */
    private static String hint(String issuer, String audience) {
        return TestNode.bean(TokenKeys.class)
                .sign(
                        new JWTClaimsSet.Builder()
                                .issuer(issuer)
                                .audience(audience)
                                .subject("DE/DE/1")
                                .expirationTime(Date.from(Instant.EPOCH))
                                .build(),
                        JWSAlgorithm.ES256);
    }

    /** @param parameters names and values in turn */
    private static BrowserRequest get(String... parameters) {
        return BrowserRequest.get(TestNode.URL + "/oidc/logout?"
                + IntStream.range(0, parameters.length / 2)
                        .mapToObj(i -> parameters[2 * i] + "=" + URLEncoder.encode(parameters[2 * i + 1], UTF_8))
                        .collect(Collectors.joining("&")));
    }
}
