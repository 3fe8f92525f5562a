package org.ciconia.system.citizen;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ciconia.system.citizen.BrowserTab.COUNTRY;
import static org.ciconia.system.citizen.BrowserTab.FORWARD;
import static org.ciconia.system.citizen.BrowserTab.PASSWORD;
import static org.ciconia.system.citizen.BrowserTab.SIGNED_IN;
import static org.ciconia.system.citizen.BrowserTab.TYPES;
import static org.ciconia.system.citizen.BrowserTab.VALUES;

import com.microsoft.playwright.Page;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.ciconia.devkit.demo.Server;
import org.ciconia.system.support.Chromium;
import org.ciconia.system.support.DemoAdmin;
import org.ciconia.system.support.PageAudit;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.ResourceLock;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The citizen's pages: their languages, their accessibility and the operator's settings. */
@ResourceLock(SeparateSitesDemo.LOCK)
@Order(13)
class PagesIT {
    @ParameterizedTest
    @CsvSource({"en-GB, en, 9 March 1984", "el-GR, el, 9 Μαρτίου 1984"})
    void everyPageIsAccessibleAndLight(String browser, String language, String birthday) throws IOException {
        DemoAdmin es = new DemoAdmin(SeparateSitesDemo.demo(), Server.NODE_ES);
        es.add(
                        "idp",
                        "second",
                        SeparateSitesDemo.demo().url(Server.IDP_MOCK) + "/es2/metadata/idp",
                        "level",
                        "high",
                        "enabled",
                        true,
                        "displayName",
                        "Second IdP")
                .ok();
        try (BrowserTab tab = SeparateSitesDemo.tab(options -> options.setLocale(browser))) {
            Page page = tab.page();
            List<String> errors = new ArrayList<>();
            page.onConsoleMessage(message -> errors.add(message.text()));
            PageAudit.pass(tab.open("/").page(), language + "-home");
            PageAudit.pass(tab.startTo(COUNTRY).press(FORWARD).page(), language + "-unanswered");
            List<String> names = List.of("country", "types", "idp", "password", "values", "service");
            List<String> selectors = List.of(COUNTRY, TYPES, "[name=idp]", PASSWORD, VALUES, SIGNED_IN);
            tab.startTo(COUNTRY);
            for (int i = 0; i < names.size(); i++) {
                PageAudit.pass(tab.goOn("ES", selectors.get(i)).page(), language + "-" + names.get(i));
                assertThat(page.getAttribute("html", "lang")).isEqualTo(language);
            }
            assertThat(page.innerText("main")).contains("Lucía", birthday);
            PageAudit.pass(tab.press(FORWARD).page(), language + "-signed-out");
            assertThat(errors).isEmpty();
            PageAudit.pass(tab.startTo(TYPES).press("[value=cancel]").page(), language + "-problem");
            PageAudit.pass(tab.open("/services/address").goOn("EL", VALUES).page(), language + "-merged");
        } finally {
            es.reset();
        }
    }

    @Test
    void theNodeSaysThatAnIdpWithoutLogoutMayStillKeepItsSession() throws IOException {
        DemoAdmin es = new DemoAdmin(SeparateSitesDemo.demo(), Server.NODE_ES);
        es.change("mock", Map.of("forceAuthn", false)).ok();
        try (BrowserTab tab = SeparateSitesDemo.tab()) {
            Page page = tab.startTo(VALUES).page();
            BrowserTab other = tab.beside();
            other.page().navigate(tab.demo().url(Server.NODE_ES) + "/oidc/logout?client_id=stranger");
            PageAudit.pass(other.page(), "en-logout");
            PageAudit.pass(other.press(FORWARD).page(), "en-logged-out");
            other.page().reload();
            other.page().goBack();

            assertThat(other.page().innerText("[data-open]")).contains("You may still be signed in at");
            PageAudit.pass(other.press("[lang=el]").page(), "el-logged-out");
            page.reload();
            assertThat(tab.problem()).isEqualTo("signed-out");
        } finally {
            es.change("mock", Map.of("forceAuthn", true)).ok();
        }
    }

    @Test
    void aChosenLanguageCrossesEveryHopAndCanChangeOnAnyPage() throws IOException {
        try (BrowserTab tab = SeparateSitesDemo.tab(options -> options.setLocale("fr-FR"))) {
            assertThat(tab.open("/").page().innerText("h1")).isEqualTo("Public services");
            assertThat(tab.press("[lang=de]").startTo(PASSWORD).page().innerText("h1"))
                    .startsWith("Mit einer Testidentität");
            assertThat(tab.press("[lang=es]").goOn("ES", VALUES).page().innerText("main"))
                    .contains("9 de marzo de 1984");
            assertThat(tab.press("[lang=el]").page().innerText("main")).contains("9 Μαρτίου 1984");
            String reference = tab.press("[value=cancel]").page().innerText("[data-problem] strong");
            assertThat(tab.page().getAttribute("html", "lang")).isEqualTo("el");
            assertThat(tab.press("[lang=en]").page().innerText("main")).contains("You chose not to send", reference);
        }
    }

    @Test
    void aLoginNeedsNeitherJavaScriptNorAMouse() throws IOException {
        try (BrowserTab tab = SeparateSitesDemo.tab(options -> options.setJavaScriptEnabled(false))) {
            Page page = tab.page();
            Map<String, String> headers = page.navigate(tab.demo().url(Server.PORTAL) + "/services/address")
                    .headers();
            assertThat(headers.get("content-security-policy"))
                    .contains("default-src 'none'", "frame-ancestors 'none'")
                    .doesNotContain("unsafe");
            assertThat(headers.get("cache-control")).isEqualTo("no-store");
            Chromium.photograph(page, "post");
            for (int pages = 0; !tab.has(SIGNED_IN); pages++) {
                assertThat(pages).isLessThan(12);
                if (tab.has(COUNTRY)) {
                    tabTo(page, COUNTRY);
                    page.keyboard().press("ArrowDown");
                    page.keyboard().press("ArrowDown");
                }
                tabTo(page, "button");
                page.evaluate("document.body.dataset.left = 'yes'");
                page.keyboard().press("Enter");
                page.waitForSelector("body:not([data-left]):not(:has(.passing)) footer");
            }
            assertThat(page.innerText("main")).contains("Castañeda Ruiz");
        }
    }

    @Test
    void thePageBetweenTwoStepsIsAccessibleToo() throws IOException {
        try (BrowserTab tab = SeparateSitesDemo.tab()) {
            tab.page().addInitScript("HTMLFormElement.prototype.submit = () => {}");
            tab.page().navigate(tab.demo().url(Server.PORTAL) + "/login");
            PageAudit.pass(tab.page(), "en-post");
        }
    }

    @Test
    void theCountryListSaysWhyOneIsMissing() throws IOException {
        DemoAdmin de = new DemoAdmin(SeparateSitesDemo.demo(), Server.NODE_DE);
        de.change("el", Map.of("level", "low")).ok();
        try (BrowserTab tab = SeparateSitesDemo.tab()) {
            assertThat(tab.startTo(COUNTRY).page().locator("label").allInnerTexts())
                    .containsExactly("Germany", "Spain");
            assertThat(tab.page().innerText("[data-below-level]")).endsWith("needs: Greece.");
        } finally {
            de.change("el", Map.of("level", "high")).ok();
        }
    }

    @Test
    void anOperatorSetsTheLookAndMergesConsent() throws IOException {
        try (BrowserTab tab = SeparateSitesDemo.tab()) {
            Page page = tab.open("/services/address")
                    .goOn("EL", TYPES + ", " + PASSWORD)
                    .page();
            assertThat(tab.has(PASSWORD)).isTrue();
            tab.goOn("EL", VALUES);
            assertThat(page.innerText("body"))
                    .contains(
                            "Invented Ministry <of> Things",
                            "Privacy notice",
                            "Get help",
                            "(Germany)",
                            "nikos@example.org");
            assertThat(page.evaluate("getComputedStyle(document.querySelector('header')).backgroundColor"))
                    .isEqualTo("rgb(122, 31, 61)");
            assertThat((Integer) page.evaluate("document.images[0].naturalWidth"))
                    .isPositive();
            assertThat(tab.has(":checked")).isFalse();
            page.check("[value=nationalityCode]");
            assertThat(tab.press("[lang=de]").page().isChecked("[value=nationalityCode]"))
                    .isTrue();
            assertThat(tab.goOn("EL", SIGNED_IN).page().innerText("main"))
                    .contains("Griechenland")
                    .doesNotContain("nikos@example.org");
        }
    }

    private static void tabTo(Page page, String selector) {
        for (int presses = 0; page.locator(selector + ":focus").count() == 0; presses++) {
            assertThat(presses).isLessThan(20);
            page.keyboard().press("Tab");
        }
    }
}
