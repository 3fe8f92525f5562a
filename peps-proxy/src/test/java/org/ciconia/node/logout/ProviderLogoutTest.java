package org.ciconia.node.logout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ciconia.node.logout.Visitor.title;

import com.nimbusds.jwt.SignedJWT;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import org.ciconia.node.support.Federation;
import org.ciconia.node.support.HandmadeProvider;
import org.ciconia.node.support.Partners;
import org.ciconia.node.support.TestNode;
import org.ciconia.oidc.login.ProviderCalls;
import org.ciconia.testkit.BrowserPage;
import org.ciconia.testkit.BrowserRequest;
import org.ciconia.testkit.Message;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A SAML service signs out a citizen whose session is at an OpenID provider. */
class ProviderLogoutTest {
    private final Visitor visitor = new Visitor();
    private HandmadeProvider provider;

    @BeforeEach
    void start() throws IOException {
        provider = new HandmadeProvider();
        provider.discovery.put("end_session_endpoint", provider.issuer() + "/bye?tenant=1");
    }

    @AfterEach
    void stop() {
        provider.close();
    }

    @Test
    void theProviderGetsItsIdTokenAndTheServiceHearsOfASuccess() throws Exception {
        Message login = signIn();
        assertThat(nextLogin()).doesNotContainKey("prompt");

        BrowserRequest sent = visitor.signsOut(login);

        assertThat(sent.url().toString()).startsWith(provider.issuer() + "/bye?tenant=1&");
        Map<String, String> request = fieldsOf(sent);
        assertThat(SignedJWT.parse(request.get("id_token_hint"))
                        .getJWTClaimsSet()
                        .getClaim("nonce"))
                .isEqualTo(provider.idToken.get("nonce"));
        assertThat(request)
                .containsEntry("client_id", (String) provider.idToken.get("aud"))
                .containsEntry("post_logout_redirect_uri", TestNode.URL + "/oidc/logged-out");
        assertThat(Message.in(visitor.leaves(back("state=" + request.get("state"))))
                        .statusCodes())
                .containsExactly("Success");
        assertThat(nextLogin()).containsEntry("prompt", "login").containsEntry("max_age", "0");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "state=other", "state=STATE&state=STATE", "state=STATE&error=server_error"})
    void anyOtherWayBackLeavesTheSessionOpen(String query) {
        String state = fieldsOf(visitor.signsOut(signIn())).get("state");

        assertThat(title(visitor.landsOn(back(query.replace("STATE", state)))))
                .isEqualTo("You have not signed out everywhere");
    }

    @Test
    void aProviderWithoutAnEndpointIsNamedOnThePage() {
        provider.discovery.remove("end_session_endpoint");

        BrowserPage page = visitor.landsOn(Visitor.signed("/saml/slo", Visitor.logoutRequest(signIn())));

        assertThat(page.html().select("[data-open]").text()).contains("You may still be signed in at provider.");
        assertThat(nextLogin()).containsEntry("prompt", "login");
    }

    @Test
    void aTokenTooLongForACookieIsLeftOut() {
        provider.endpoints.put("/token", () -> {
            provider.idToken.put("picture", "x".repeat(4000));
            return HandmadeProvider.tokens(provider.sign(provider.idToken));
        });

        assertThat(fieldsOf(visitor.signsOut(signIn())))
                .containsKeys("client_id", "state")
                .doesNotContainKey("id_token_hint");
    }

    @Test
    void anOlderSessionWillDoOnlyIfNobodyDemandsANewLogin() {
        signIn();
        Instant earlier = Instant.now().minusSeconds(7200).truncatedTo(ChronoUnit.SECONDS);

        assertThat(answerTo("ForceAuthn='false'", earlier)
                        .find("AuthnStatement")
                        .getAttribute("AuthnInstant"))
                .satisfies(instant -> assertThat(Instant.parse(instant)).isEqualTo(earlier));
        assertThat(answerTo("ForceAuthn='true'", earlier).find("StatusMessage").getTextContent())
                .startsWith("login-stale");
    }

    private Message answerTo(String attributes, Instant signedInAt) {
        Map<String, String> answer = provider.answer(nextLogin(attributes));
        provider.idToken.put("auth_time", signedInAt.getEpochSecond());
        return finish(answer);
    }

    private Message finish(Map<String, String> answer) {
        return Message.in(visitor.browser()
                .untilItLeaves(BrowserRequest.get(TestNode.URL + "/oidc/callback?" + ProviderCalls.encoded(answer))));
    }

    private Message signIn() {
        TestNode.reset();
        Federation.add("sp", "shop", Visitor.service(Partners.SP, Visitor.endpoint("POST", Visitor.SERVICE_LOGOUT)));
        Federation.add(
                "idp", "provider", provider.issuer(), "profile", "oidc", "level", "substantial", "forceAuthn", false);
        Message login = finish(provider.answer(nextLogin()));
        assertThat(login.statusCodes()).as(login::xml).containsExactly("Success");
        return login;
    }

    private Map<String, String> nextLogin() {
        return nextLogin("");
    }

    private Map<String, String> nextLogin(String attributes) {
        return fieldsOf(visitor.browser()
                .untilItLeaves(Visitor.signed("/saml/sso", Partners.request(attributes, ""))
                        .with("country", "DE")));
    }

    private static Map<String, String> fieldsOf(BrowserRequest request) {
        return HandmadeProvider.fieldsOf(request.url().getRawQuery());
    }

    private static BrowserRequest back(String query) {
        return BrowserRequest.get(TestNode.URL + "/oidc/logged-out?" + query);
    }
}
