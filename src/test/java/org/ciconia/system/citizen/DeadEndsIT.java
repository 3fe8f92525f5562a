package org.ciconia.system.citizen;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ciconia.system.citizen.BrowserTab.COUNTRY;
import static org.ciconia.system.citizen.BrowserTab.FORWARD;
import static org.ciconia.system.citizen.BrowserTab.PASSWORD;
import static org.ciconia.system.citizen.BrowserTab.SIGNED_IN;
import static org.ciconia.system.citizen.BrowserTab.TYPES;
import static org.ciconia.system.citizen.BrowserTab.VALUES;

import com.microsoft.playwright.options.Cookie;
import com.microsoft.playwright.options.SameSiteAttribute;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.ciconia.devkit.demo.DemoProcess;
import org.ciconia.devkit.demo.Server;
import org.ciconia.system.support.DemoAdmin;
import org.ciconia.system.support.PageAudit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.ResourceLock;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever a citizen does ends signed in, or on a page that says what happened and leads on. */
@ResourceLock(SeparateSitesDemo.LOCK)
@Order(6)
class DeadEndsIT {
    private BrowserTab tab;

    @BeforeEach
    void open() throws IOException {
        tab = SeparateSitesDemo.tab();
    }

    @AfterEach
    void close() {
        if (tab != null) {
            tab.close();
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void twoTabsFinishInEitherOrder(boolean firstFirst) {
        tab.startTo(PASSWORD);
        BrowserTab second = tab.beside().startTo(PASSWORD);
        (firstFirst ? List.of(tab, second) : List.of(second, tab))
                .forEach(one ->
                        assertThat(one.goOn("ES", SIGNED_IN).page().url()).endsWith("/services/address"));
    }

    @Test
    void aMalformedUrlGetsOurPageFromApacheAndFromTheServer() throws IOException {
        PageAudit.pass(tab.open("/%zz").page(), "malformed");
        assertThat(tab.page().innerText("h1")).isEqualTo("Page not found");
        assertThat(tab.open("/?q={").problem()).isEqualTo("page-not-found");
    }

    @ParameterizedTest
    @EnumSource(names = {"PORTAL", "NODE_DE", "NODE_ES"})
    void aBookmarkOfTheConsumerUrl(Server server) {
        tab.page().navigate(tab.demo().url(server) + "/saml/acs");
        assertThat(tab.problem()).isEqualTo("message-missing");
        tab.assertReachesTheService();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                COUNTRY + "|login-cancelled",
                TYPES + "|type-consent-refused",
                "[id=password]|login-cancelled",
                VALUES + "|value-consent-refused"
            })
    void sayingNo(String page, String code) {
        assertThat(tab.startTo(page).press("[value=cancel]").problem()).isEqualTo(code);
        assertThat(tab.page().getAttribute("a.button", "href"))
                .isEqualTo(tab.demo().url(Server.PORTAL) + "/services/address");
        tab.assertReachesTheService();
    }

    @Test
    @Tag("drill")
    void aHundredAbandonedLoginsAndOneMore() {
        for (int i = 0; i < 100; i++) {
            tab.open("/login?country=DE");
        }
        assertThat(tab.page().context().cookies()).hasSizeLessThan(10);
        tab.startTo(COUNTRY).assertReachesTheService();
    }

    @Test
    void aLongLinkIsRestoredAndAForeignOneIsNot() {
        String link = "/services/address/" + "x".repeat(270) + "?q=%C3%B1&r=1";
        assertThat(tab.open(link).goOn("ES", SIGNED_IN).page().url())
                .isEqualTo(tab.demo().url(Server.PORTAL) + link);
        assertThat(tab.open("/login?next=https://elsewhere.example/")
                        .goOn("ES", SIGNED_IN)
                        .page()
                        .url())
                .isEqualTo(tab.demo().url(Server.PORTAL) + "/services/address");
    }

    @Test
    void blockedCookiesAreNamedOnTheFirstPage(@TempDir Path profile) throws IOException {
        try (BrowserTab blocked = SeparateSitesDemo.tabWithoutCookies(profile)) {
            assertThat(blocked.open("/services/address").problem()).isEqualTo("cookie-missing");
            assertThat(blocked.page().getAttribute("main a.button", "href"))
                    .as("to try again once cookies are allowed")
                    .isEqualTo(blocked.demo().url(Server.PORTAL) + "/services/address");
        }
    }

    /** This also shows that the browser treats the demo's servers as separate sites. */
    @Test
    void cookiesThatAreWithheldFromAnotherSitesPost() {
        List<Cookie> cookies = tab.startTo(PASSWORD).page().context().cookies();
        assertThat(cookies)
                .isNotEmpty()
                .allMatch(c ->
                        c.name.startsWith("__Host-") && c.secure && c.httpOnly && c.sameSite == SameSiteAttribute.NONE);
        tab.page()
                .context()
                .addCookies(cookies.stream()
                        .map(cookie -> cookie.setSameSite(SameSiteAttribute.LAX))
                        .toList());
        assertThat(tab.press(FORWARD).problem()).isEqualTo("cookie-missing");
        tab.page().context().clearCookies();
        tab.assertReachesTheService();
    }

    @ParameterizedTest
    @ValueSource(strings = {TYPES, PASSWORD, VALUES})
    void theIdpIsDisabledInMidLogin(String page) {
        DemoAdmin es = new DemoAdmin(tab.demo(), Server.NODE_ES);
        tab.startTo(page);
        es.call("POST", "/api/parties/mock/disable", null).ok();
        try {
            assertThat(tab.press(FORWARD).problem()).isEqualTo("idp-unavailable");
        } finally {
            es.call("POST", "/api/parties/mock/enable", null).ok();
        }
        tab.assertReachesTheService();
    }

    @Test
    void aNodeGoesDownBehindApacheAndComesBack() throws IOException {
        BrowserTab waiting = tab.beside().startTo(VALUES);
        tab.startTo(PASSWORD);
        DemoProcess node = tab.demo().data().requireRunning().processes().stream()
                .filter(process -> process.name().equals("node-es"))
                .findFirst()
                .orElseThrow();
        ProcessHandle.of(node.pid()).orElseThrow().destroyForcibly();
        try {
            assertThat(tab.press(FORWARD).page().innerText("h1")).contains("not available just now");
            PageAudit.pass(tab.page(), "unavailable");
            assertThat(tab.press("text=start again").has("a[data-level]")).isTrue();
        } finally {
            tab.demo().ciconia("restart", "node-es").succeeded();
        }
        assertThat(waiting.press(FORWARD).has(SIGNED_IN))
                .as("a login that was open during the restart")
                .isTrue();
    }

    @Test
    @Tag("drill")
    void aLoginAndASessionRunOut() throws Exception {
        String setting = "  database: portal.db\n";
        tab.demo().edit(Server.PORTAL, setting, setting + "  session-lifetime: 6s\n  limits.login-lifetime: 6s\n");
        tab.demo().ciconia("restart", "portal").succeeded();
        try {
            BrowserTab left = tab.beside().startTo(VALUES);
            tab.open("/login?country=DE").goOn("DE", SIGNED_IN);
            Thread.sleep(6100);
            assertThat(tab.open("/services/address").has(COUNTRY)).isTrue();
            assertThat(left.press(FORWARD).problem()).isEqualTo("login-unknown");
            tab = left;
        } finally {
            tab.demo().edit(Server.PORTAL, setting, setting);
            tab.demo().ciconia("restart", "portal").succeeded();
        }
        tab.assertReachesTheService();
    }
}
