package org.ciconia.portal.service;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;

import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.ciconia.portal.support.TestPortal;
import org.ciconia.testkit.AdminApi;
import org.ciconia.testkit.BrowserPage;
import org.ciconia.testkit.BrowserRequest;
import org.ciconia.testkit.Message;
import org.ciconia.testkit.ResponseTemplate;
import org.ciconia.testkit.TestBrowser;
import org.ciconia.testkit.cases.Delivery;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Services, deep links, sessions and signing out. */
class ServicesTest {
    private final String portal = TestPortal.SERVER.url();

    @Test
    void returnsToThePageThatWasAskedFor() throws Exception {
        String link = "/services/library/books/a%20b?page=2&sort=%C3%B1";
        Delivery answer = TestPortal.loginAt(link);

        assertThat(answer.browser().open(answer.genuine()).redirect()).hasToString(portal + link);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "https://elsewhere.example/",
                "//elsewhere.example",
                "/services/address%0d%0aX:1",
                "@elsewhere.example"
            })
    void doesNotFollowALinkToAnywhereElse(String next) throws Exception {
        Delivery answer = TestPortal.loginAt("/login?next=" + next);

        assertThat(answer.browser().open(answer.genuine()).redirect()).hasToString(portal + "/services/address");
    }

    @Test
    void aSessionOpensOnlyServicesThatItsLevelAndAttributesMeet() throws Exception {
        TestBrowser browser = signedIn();

        assertThat(browser.get("/services/library").status()).isEqualTo(200);
        assertThat(browser.get("/services/tax").redirect()).hasPath("/login");
        assertThat(browser.get("/services/none").status()).isEqualTo(404);
    }

    @Test
    void aHighLevelDoesNotOpenAServiceWhoseAttributesWereNotShared() throws Exception {
        Delivery answer = TestPortal.loginAt("/services/library");
        TestBrowser browser = answer.browser();
        browser.open(answer.altered(m -> m.attribute("citizenQAALevel").text("AttributeValue", "4")));

        assertThat(browser.get("/services/library")
                        .html()
                        .select("[data-signed-in]")
                        .attr("data-signed-in"))
                .isEqualTo("high");
        assertThat(browser.get("/services/address").redirect()).hasPath("/login");
    }

    @Test
    void signingOutEndsTheSessionOnTheServerToo() throws Exception {
        TestBrowser browser = signedIn();
        BrowserRequest signOut = browser.get("/services/address").next();
        Map<String, String> stolen = Map.copyOf(browser.cookies());

        assertThat(browser.open(signOut.without("_csrf")).status()).isEqualTo(403);
        assertThat(browser.open(signOut.with("_csrf", "A".repeat(48) + "_".repeat(48)))
                        .status())
                .isEqualTo(403);
        assertThat(browser.open(signOut).redirect()).hasPath("/signed-out");
        browser.cookies().putAll(stolen);
        assertThat(browser.get("/services/address").redirect()).hasPath("/login");
    }

    @Test
    void signingOutWorksFromAnOlderTabAndThePageTellsTheTruth() throws Exception {
        TestBrowser browser = signedIn();
        BrowserRequest older = browser.get("/services/address").next();
        browser.open(older);
        browser.open(TestPortal.loginAt(browser, "/services/address").genuine());

        assertThat(browser.get("/signed-out").html().select("h1").text()).isEqualTo("You are still signed in");
        assertThat(browser.open(older).redirect()).hasPath("/signed-out");
        assertThat(browser.get("/signed-out").html().select("h1").text()).isEqualTo("You have signed out");
    }

    @Test
    void signingOutEndsTheLoginsThatWereOpenOrHadJustFinished() throws Exception {
        Delivery finished = TestPortal.loginAt("/services/address");
        TestBrowser browser = finished.browser();
        Delivery open = TestPortal.loginAt(browser, "/services/address");
        browser.open(finished.genuine());

        browser.open(browser.get("/services/address").next());

        browser.assertRefused(open.genuine(), "signed-out");
        browser.assertRefused(finished.genuine(), "message-replayed");
        assertThat(browser.get("/services/address").redirect()).hasPath("/login");
    }

    @Test
    void aStepUpSaysWhyAndACancelSaysThatTheSessionGoesOn() throws Exception {
        TestBrowser browser = signedIn();
        assertThat(stepUpTo("/services/tax", browser)
                        .html()
                        .select("[data-step-up]")
                        .text())
                .isEqualTo("This service needs the level “High”. You signed in at the level “Substantial”.");

        BrowserPage page = browser.open(TestPortal.loginAt(browser, "/services/tax")
                .altered(m -> ResponseTemplate.failed(m, "AuthnFailed", "login-cancelled (reference AAAAA-BBBBB)")));

        assertThat(page.html().text())
                .contains("You cancelled", "You are still signed in")
                .doesNotContain("not signed in");
        assertThat(browser.open(page.next()).redirect()).hasPath("/signed-out");
    }

    @Test
    void anEarlierLoginOpensItsServiceUntilItsOwnEndAndOnlyForTheSamePerson() throws Exception {
        TestBrowser browser = signedIn();
        TestPortal.CLOCK.after(Duration.ofMinutes(2), () -> signInAtTheLibrary(browser, m -> {}));
        assertThat(browser.get("/services/address").status()).isEqualTo(200);

        TestPortal.CLOCK.after(Duration.ofMinutes(8), () -> {
            assertThat(browser.get("/services/library").status()).isEqualTo(200);
            assertThat(browser.get("/services/address").redirect()).hasPath("/login");
        });

        signInAtTheLibrary(browser, m -> m.attribute("eIdentifier").text("AttributeValue", "ES/DE/someone-else"));
        assertThat(stepUpTo("/services/address", browser)
                        .html()
                        .select("[data-step-up] li")
                        .eachText())
                .containsExactly("Date of birth");
    }

    /** Tomcat lets these through for the applications' sake. */
    @ParameterizedTest
    @CsvSource({
        "/a|b, 404",
        "/?q={, 200",
        "/services/address?q={x}&lang=de, 303",
        "/login?next={, 303",
        "/assets/[, 404"
    })
    void unescapedCharactersDoNoHarmOnThePortalsOwnRoutes(String path, int status) throws Exception {
        try (Socket socket = new Socket("127.0.0.1", URI.create(portal).getPort())) {
            socket.getOutputStream().write(("GET " + path + " HTTP/1.0\r\n\r\n").getBytes(UTF_8));

            assertThat(socket.getInputStream().readAllBytes()).asString().startsWith("HTTP/1.1 " + status);
        }
    }

    @Test
    void aMalformedUrlGetsOurPage() throws Exception {
        for (String path : List.of("/%zz", "/a{b", "/a%2fb", "/../x", "/?q=<")) {
            URI server = URI.create(portal);
            try (Socket socket = new Socket(server.getHost(), server.getPort())) {
                socket.getOutputStream()
                        .write(("GET " + path + " HTTP/1.1\r\nHost: x\r\nConnection: close\r\n\r\n").getBytes(UTF_8));
                assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
                        .as(path)
                        .startsWith("HTTP/1.1 400")
                        .contains("data-problem", "Content-Security-Policy", "href=\"" + portal + "/\"");
            }
        }
    }

    @Test
    void twoTabsThatBeganSignedOutEndInOneSession() throws Exception {
        Delivery address = TestPortal.loginAt("/services/address");
        TestBrowser browser = address.browser();
        Delivery library = TestPortal.loginAt(browser, "/services/library");
        browser.open(address.genuine());
        Map<String, String> first = Map.copyOf(browser.cookies());
        browser.cookies().keySet().removeIf(name -> name.endsWith("-session"));

        browser.open(library.genuine());

        assertThat(browser.get("/services/address").status()).isEqualTo(200);
        assertThat(browser.get("/step-up?next=/services/address").redirect()).hasPath("/services/address");
        browser.cookies().putAll(first);
        assertThat(browser.get("/services/address").redirect()).hasPath("/login");
    }

    private static BrowserPage stepUpTo(String path, TestBrowser browser) {
        return browser.open(browser.before("/step-up", browser.get(path).next()));
    }

    /** The answer comes from another site, and so without the session's cookie. */
    private static void signInAtTheLibrary(TestBrowser browser, Consumer<Message> change) {
        assertThatNoException().isThrownBy(() -> {
            Delivery answer = TestPortal.loginAt(browser, "/login?next=/services/library");
            browser.cookies().keySet().removeIf(name -> name.endsWith("-session"));
            assertThat(browser.open(answer.altered(change)).redirect()).hasPath("/services/library");
        });
    }

    @Test
    void aLanguageInALinkGoesAheadAndDoesNotComeBack() throws Exception {
        Delivery answer = TestPortal.loginAt("/services/library?page=2&lang=es");

        assertThat(answer.browser().cookies()).containsEntry("portal-lang", "es");
        assertThat(answer.browser().open(answer.genuine()).redirect()).hasToString(portal + "/services/library?page=2");
    }

    @Test
    void aSessionEndsAfterTheLifetimeInTheSettings() throws Exception {
        TestBrowser browser = signedIn();

        TestPortal.CLOCK.after(
                Duration.ofMinutes(7).plusSeconds(1),
                () -> assertThat(browser.get("/services/address").redirect()).hasPath("/login"));
    }

    @Test
    void blockedCookiesAreNamedAndTheButtonTriesTheSamePageAgain() {
        BrowserRequest login =
                TestPortal.SERVER.newBrowser().get("/services/address").next();
        BrowserRequest cookieCheck = TestPortal.SERVER.newBrowser().open(login).next();

        BrowserPage page = TestPortal.SERVER.newBrowser().assertRefused(cookieCheck, "cookie-missing");

        assertThat(page.html().select("main a.button").attr("href")).isEqualTo(portal + "/services/address");
    }

    @Test
    void aCopyOfThePortalsMetadataHasNoEnd() {
        assertThat(AdminApi.send("GET", portal + "/metadata/sp", null).body())
                .contains("cacheDuration=\"PT1H\"")
                .doesNotContain("validUntil");
    }

    private static TestBrowser signedIn() throws Exception {
        Delivery answer = TestPortal.loginAt("/services/address");
        assertThat(answer.browser()
                        .open(answer.browser().open(answer.genuine()).next())
                        .status())
                .isEqualTo(200);
        return answer.browser();
    }
}
