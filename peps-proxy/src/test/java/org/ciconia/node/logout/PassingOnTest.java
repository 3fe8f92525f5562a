package org.ciconia.node.logout;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.function.UnaryOperator.identity;
import static org.assertj.core.api.Assertions.assertThat;
import static org.ciconia.node.logout.Visitor.IDP_LOGOUT;
import static org.ciconia.node.logout.Visitor.SERVICE_LOGOUT;
import static org.ciconia.node.logout.Visitor.endpoint;
import static org.ciconia.node.logout.Visitor.logoutRequest;
import static org.ciconia.node.logout.Visitor.logoutResponse;
import static org.ciconia.node.logout.Visitor.signed;
import static org.ciconia.node.logout.Visitor.title;
import static org.ciconia.node.support.Partners.replacing;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.node.support.Federation;
import org.ciconia.node.support.Partners;
import org.ciconia.node.support.TestNode;
import org.ciconia.testkit.BrowserPage;
import org.ciconia.testkit.BrowserRequest;
import org.ciconia.testkit.Forger;
import org.ciconia.testkit.Message;
import org.ciconia.testkit.cases.Delivery;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.w3c.dom.Element;

/** A national IdP keeps a session, and the next person at the browser must not be signed in by it. */
class PassingOnTest {
    private static final String BACK = "/saml/sp-slo";
    private static final String SESSIONS = "node-idp-sessions";

    private final Visitor visitor = new Visitor();

    @BeforeEach
    void register() {
        Visitor.register();
    }

    @Test
    void theIdpIsAskedInItsOwnWordsAndTheServiceHearsOfASuccess() throws Exception {
        Instant start = Instant.now();
        BrowserRequest toIdp = visitor.signsOut(visitor.signIn());

        assertThat(toIdp.url()).hasToString(IDP_LOGOUT);
        Message request = Message.in(toIdp);
        assertThat(Forger.verifies(request, TestNode.SIGNING_KEY)).isTrue();
        assertThat(request.find("Issuer").getTextContent()).isEqualTo(TestNode.URL + "/metadata/sp");
        Element name = request.find("NameID");
        assertThat(List.of(
                        name.getTextContent(),
                        name.getAttribute("Format"),
                        name.getAttribute("NameQualifier"),
                        name.getAttribute("SPProvidedID")))
                .containsExactly("12345678Z", "urn:oasis:names:tc:SAML:2.0:nameid-format:persistent", "urn:q", "x");
        assertThat(name.hasAttribute("SPNameQualifier")).isFalse();
        assertThat(request.find("SessionIndex").getTextContent()).isEqualTo("session-7");

        BrowserRequest answer = signed(BACK, logoutResponse(toIdp));
        assertThat(Message.in(visitor.leaves(answer)).statusCodes()).containsExactly("Success");
        assertThat(visitor.browser().cookies().get(SESSIONS)).isEmpty();
        assertThat(visitor.landsOn(answer).html().select("[data-ended]").text())
                .contains("You are signed out of The national IdP.");
        assertThat(TestNode.trailSince(start))
                .contains("logout-request-out national sent", "logout-response-in national received");
    }

    @Test
    void aSessionIsUsedAgainUntilTheCitizenSignsOutAndAgainAfterAFreshLogin() {
        assertThat(visitor.nextLoginIsForced()).isFalse();
        Message login = visitor.signIn();
        assertThat(visitor.nextLoginIsForced()).isFalse();

        // The IdP is down, so the citizen never comes back from it.
        visitor.signsOut(login);

        assertThat(Visitor.isForced(visitor.beginLogin())).isTrue();
        assertThat(visitor.nextLoginIsForced())
                .as("after a login that was not finished")
                .isTrue();
        visitor.signIn();
        assertThat(visitor.nextLoginIsForced()).isFalse();
    }

    @Test
    void aLoginThatNeverCameBackForcesTheNextEvenAfterTheBrowserWasClosed() {
        visitor.signIn();
        assertThat(Visitor.isForced(visitor.beginLogin())).isFalse();
        assertThat(visitor.nextLoginIsForced()).isTrue();

        visitor.browser().cookies().keySet().removeAll(List.of(SESSIONS, "node-browser"));

        assertThat(visitor.nextLoginIsForced()).isTrue();
        visitor.signIn();
        assertThat(visitor.nextLoginIsForced()).isFalse();
    }

    @Test
    void aRefusedLoginForcesTheNextThoughAnotherTabSucceededMeanwhile() {
        Message first = visitor.beginLogin();
        visitor.signIn();

        Message answer = visitor.finishLogin(first, replacing("status:Success", "status:Responder"));

        assertThat(answer.statusCodes()).doesNotContain("Success");
        assertThat(visitor.nextLoginIsForced()).isTrue();
    }

    @Test
    void aLoginThatIsRefusedAtItsLastCheckForcesTheNext() {
        Message toIdp = visitor.beginLogin(Partners.request("", "<Subject><NameID>DE/DE/other</NameID></Subject>"));

        assertThat(visitor.finishLogin(toIdp, identity()).find("StatusMessage").getTextContent())
                .startsWith("subject-wrong");
        assertThat(visitor.nextLoginIsForced()).isTrue();
    }

    @Test
    void copiedCookiesAddNothingToTheTrail() {
        Message login = visitor.signIn();
        Map<String, String> signedIn = Map.copyOf(visitor.browser().cookies());
        Instant start = Instant.now();
        BrowserRequest answer = signed(BACK, logoutResponse(visitor.signsOut(login)));
        Map<String, String> waiting = Map.copyOf(visitor.browser().cookies());

        for (int i = 0; i < 2; i++) {
            visitor.restore(waiting);
            assertThat(visitor.leaves(BrowserRequest.get(TestNode.URL + "/logout/next"))
                            .url())
                    .hasToString(IDP_LOGOUT);
            visitor.restore(waiting);
            assertThat(visitor.leaves(answer).url()).hasToString(SERVICE_LOGOUT);
            assertThat(visitor.leaves(BrowserRequest.get(TestNode.URL + "/logout/return"))
                            .url())
                    .hasToString(SERVICE_LOGOUT);
            visitor.restore(signedIn);
            assertThat(visitor.leaves(visitor.landsOn("/logout").next()).url()).hasToString(IDP_LOGOUT);
        }

        assertThat(TestNode.trailSince(start))
                .filteredOn(event -> event.startsWith("logout-"))
                .containsExactlyInAnyOrder(
                        "logout-request-in shop received",
                        "logout-request-out national sent",
                        "logout-response-in national received",
                        "logout-response-out shop sent");
    }

    @Test
    void theIdpsRequestAboutSomeoneElseEndsNothing() {
        // At first the browser has no session, and then it has one.
        for (int i = 0; i < 2; i++) {
            Message open = visitor.beginLogin();

            BrowserRequest sent =
                    visitor.leaves(signed(BACK, logoutRequest(Partners.IDP, BACK, "<NameID>other</NameID>")));

            assertThat(sent.url()).hasToString(IDP_LOGOUT);
            assertThat(visitor.browser().cookies()).doesNotContainKey("node-signed-out");
            assertThat(visitor.finishLogin(open, identity()).statusCodes()).containsExactly("Success");
        }
    }

    @Test
    void theIdpsRequestIsBelievedIfTheBrowserHadNoRoomForTheName() {
        visitor.finishLogin(visitor.beginLogin(), replacing("session-7", "7".repeat(5000)));

        visitor.leaves(signed(BACK, logoutRequest(Partners.IDP, BACK, Visitor.NAME_ID)));

        assertThat(visitor.nextLoginIsForced()).isTrue();
    }

    @Test
    void anIdpThatIgnoresForceAuthnCannotSignTheLastPersonIn() {
        visitor.signsOut(visitor.signIn());

        Message answer = visitor.finishLogin(
                visitor.beginLogin(),
                replacing("AuthnInstant='.*?'", "AuthnInstant='" + Instant.now().minusSeconds(120) + "'"));

        assertThat(answer.find("StatusMessage").getTextContent()).startsWith("login-stale");
        assertThat(visitor.nextLoginIsForced()).isTrue();
    }

    @Test
    void aLoginForAPeerLeavesNoSessionForTheNextPerson() throws Exception {
        visitor.signIn();
        Federation.add(
                "peer",
                "es",
                List.of(Federation.SPAIN.idpMetadata(), Federation.SPAIN.spMetadata()),
                "profile",
                "stork",
                "country",
                "ES");

        Message toIdp = Message.in(visitor.browser().untilItLeaves(unforced(Federation.spainAsks())));

        assertThat(Visitor.isForced(toIdp)).isTrue();
        assertThat(visitor.nextLoginIsForced()).isTrue();
    }

    @Test
    void aLoginForThePortalLeavesNoSessionForTheNextPerson() throws Exception {
        Federation.add("sp", "service", Federation.SERVICE.metadata(), "profile", "stork");

        Message toIdp = Message.in(visitor.browser().untilItLeaves(unforced(Federation.serviceAsks("DE"))));
        assertThat(Visitor.isForced(toIdp)).isTrue();
        assertThat(visitor.finishLogin(toIdp, identity()).statusCodes()).containsExactly("Success");

        assertThat(visitor.nextLoginIsForced()).isTrue();
    }

    @Test
    void anIdpThatAlwaysAsksIsNotToldAndLeavesNoCookie() {
        TestNode.ok(TestNode.change("national", Map.of("forceAuthn", true)));
        Message login = visitor.signIn();

        assertThat(visitor.browser().cookies()).doesNotContainKeys(SESSIONS, "node-signed-out");
        assertThat(visitor.signsOut(login).url()).hasToString(SERVICE_LOGOUT);
    }

    @Test
    void anIdpWithoutLogoutIsNamedOnThePage() {
        Visitor.register(endpoint("POST", SERVICE_LOGOUT), "");

        assertStillOpen(visitor.landsOn(signed("/saml/slo", logoutRequest(visitor.signIn()))));
    }

    @Test
    void aNameTooLongForACookieCostsNoLogin() {
        Message login = visitor.finishLogin(visitor.beginLogin(), replacing("session-7", "7".repeat(5000)));

        assertThat(visitor.browser().cookies().get(SESSIONS)).hasSizeBetween(1, 3600);
        assertStillOpen(visitor.landsOn(signed("/saml/slo", logoutRequest(login))));
    }

    static Stream<Arguments> faults() {
        return Stream.of(
                arguments("logout-failed", replacing("status:Success", "status:Responder")),
                arguments("responder-wrong", replacing(Partners.IDP, Partners.SP)),
                arguments("in-response-to-wrong", replacing("InResponseTo='", "$0_other")),
                arguments("destination-wrong", replacing("/saml/sp-slo", "/saml/acs")),
                arguments("message-expired", replacing("IssueInstant='.*?'", "IssueInstant='2020-01-01T00:00:00Z'")),
                arguments("schema-invalid", replacing("<p:Status>.*</p:Status>", "")));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("faults")
    void aFaultyAnswerEndsNoSessionAndStrandsNobody(String code, UnaryOperator<String> change) {
        String answer = change.apply(logoutResponse(visitor.signsOut(visitor.signIn())));
        Instant start = Instant.now();

        assertStillOpen(visitor.landsOn(signed(BACK, answer)));
        assertThat(TestNode.trailSince(start)).anyMatch(event -> event.matches("refused .* " + code));
    }

    @Test
    void anUnsignedAnswerIsNotBelieved() {
        String answer = logoutResponse(visitor.signsOut(visitor.signIn()));

        assertStillOpen(visitor.landsOn(Visitor.posting(BACK, answer.getBytes(UTF_8))));
    }

    @Test
    void anAnswerInAnotherBrowserIsRefused() {
        String answer = logoutResponse(visitor.signsOut(visitor.signIn()));

        new Visitor().browser().assertRefused(signed(BACK, answer), "logout-unknown");
    }

    @Test
    void aSecondClickStillReachesTheIdpButALaterOneDoesNot() {
        Message login = visitor.signIn();
        visitor.signsOut(login);

        assertThat(visitor.signsOut(login).url()).hasToString(IDP_LOGOUT);
        IdpSession asked = new IdpSession("1", "national", null, null, Map.of(), null).asked(Instant.EPOCH);
        assertThat(asked.asked(Instant.ofEpochSecond(9)).mayBeAskedAt(Instant.ofEpochSecond(10)))
                .isFalse();
    }

    @Test
    void aDoubleClickDoesNotLoseTheMarkOfALoginThatHasBegun() {
        visitor.browser().cookies().put("node-browser", "known");
        BrowserRequest click = signed("/saml/sso", Partners.request("", "")).with("country", "DE");
        visitor.browser().untilItLeaves(click);
        // The browser abandons the first answer, cookies and all.
        visitor.browser().cookies().keySet().retainAll(List.of("node-browser"));
        visitor.browser().untilItLeaves(click);

        assertThat(visitor.beginLogin().root().getAttribute("ForceAuthn")).isEqualTo("true");
    }

    @Test
    void theLogoutIsPartialIfAnotherServiceUsedTheSession() {
        TestNode.ok(TestNode.add("sp", "other", Visitor.service("urn:other", "")));
        visitor.finishLogin(visitor.beginLogin(Partners.request("", "").replace(Partners.SP, "urn:other")), identity());

        BrowserRequest toService = visitor.leaves(signed(BACK, logoutResponse(visitor.signsOut(visitor.signIn()))));

        assertThat(Message.in(toService).statusCodes()).containsExactly("Success", "PartialLogout");
    }

    @Test
    void aRequestAboutSomeoneElseNeedsTheCitizensYes() {
        visitor.signIn();

        BrowserPage question = visitor.landsOn(
                signed("/saml/slo", logoutRequest(Partners.SP, "/saml/slo", "<NameID>DE/DE/1</NameID>")));

        assertThat(title(question)).isEqualTo("Do you want to sign out?");
        assertThat(visitor.nextLoginIsForced()).isFalse();
        assertThat(visitor.leaves(question.next()).url()).hasToString(IDP_LOGOUT);
    }

    @Test
    void theCookieCanBeNeitherReadNorChanged() {
        Message login = visitor.signIn();
        String sealed = visitor.browser().cookies().get(SESSIONS);
        assertThat(new String(Base64.getUrlDecoder().decode(sealed), UTF_8)).doesNotContain("12345678Z", "national");
        assertThat(visitor.browser().cookies().values())
                .allMatch(key -> Crypto.unseal(key, sealed).isEmpty());

        visitor.browser().cookies().put(SESSIONS, "AAAA" + sealed);

        assertThat(visitor.signsOut(login).url()).hasToString(SERVICE_LOGOUT);
        assertThat(visitor.nextLoginIsForced()).isTrue();
    }

    @Test
    void theIdpsOwnRequestIsAnsweredOnce() throws Exception {
        visitor.signIn();
        BrowserRequest request = signed(
                        BACK,
                        logoutRequest(
                                Partners.IDP, BACK, Visitor.NAME_ID + "<p:SessionIndex>session-7</p:SessionIndex>"))
                .with("RelayState", "theirs");

        BrowserRequest sent = visitor.leaves(request);

        assertThat(sent.url()).hasToString(IDP_LOGOUT);
        assertThat(sent.field("RelayState")).contains("theirs");
        assertThat(Forger.verifies(Message.in(sent), TestNode.SIGNING_KEY)).isTrue();
        assertThat(Message.in(sent).statusCodes()).containsExactly("Success", "PartialLogout");
        assertThat(visitor.browser().cookies().get(SESSIONS)).isEmpty();
        assertThat(visitor.nextLoginIsForced()).isTrue();
        new Visitor().browser().assertRefused(request, "message-replayed");
    }

    @Test
    void theIdpsRequestMustBeSignedAndEndsOnlyTheSessionThatItNames() {
        Message login = visitor.signIn();
        String request =
                logoutRequest(Partners.IDP, BACK, Visitor.NAME_ID + "<p:SessionIndex>another</p:SessionIndex>");

        visitor.browser().assertRefused(Visitor.posting(BACK, request.getBytes(UTF_8)), "signature-missing");
        visitor.leaves(signed(BACK, request));

        assertThat(visitor.signsOut(login).url()).hasToString(IDP_LOGOUT);
    }

    private static BrowserRequest unforced(Delivery request) throws Exception {
        return request.altered(message -> message.root().removeAttribute("ForceAuthn"));
    }

    private void assertStillOpen(BrowserPage page) {
        assertThat(title(page)).isEqualTo("You have not signed out everywhere");
        assertThat(page.html().select("[data-open]").text())
                .contains("You may still be signed in at The national IdP.");
        BrowserRequest toService = visitor.leaves(
                BrowserRequest.get(page.html().expectFirst("a.button").attr("href")));
        assertThat(toService.url()).hasToString(SERVICE_LOGOUT);
        assertThat(Message.in(toService).statusCodes()).containsExactly("Success", "PartialLogout");
        assertThat(visitor.nextLoginIsForced()).isTrue();
    }
}
