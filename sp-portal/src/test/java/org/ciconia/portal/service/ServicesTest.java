package org.ciconia.portal.service;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Map;
import org.ciconia.portal.support.TestPortal;
import org.ciconia.testkit.AdminApi;
import org.ciconia.testkit.BrowserPage;
import org.ciconia.testkit.BrowserRequest;
import org.ciconia.testkit.TestBrowser;
import org.ciconia.testkit.cases.Delivery;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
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
