package org.ciconia.system.citizen;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ciconia.system.citizen.BrowserTab.COUNTRY;
import static org.ciconia.system.citizen.BrowserTab.FINISHED;
import static org.ciconia.system.citizen.BrowserTab.FORWARD;
import static org.ciconia.system.citizen.BrowserTab.PASSWORD;
import static org.ciconia.system.citizen.BrowserTab.PROBLEM;
import static org.ciconia.system.citizen.BrowserTab.SIGNED_IN;
import static org.ciconia.system.citizen.BrowserTab.TYPES;
import static org.ciconia.system.citizen.BrowserTab.VALUES;

import com.microsoft.playwright.Page;
import java.io.IOException;
import java.util.List;
import org.ciconia.system.support.PageAudit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.ResourceLock;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Back, reload and a double click lose nothing, with JavaScript and without. */
@ResourceLock(SeparateSitesDemo.LOCK)
class HistoryIT {

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void everyPageSurvivesAReloadAndBack(boolean scripts) throws IOException {
        try (BrowserTab tab = SeparateSitesDemo.tab(scripts)) {
            Page page = tab.open("/").press("a[data-level] >> nth=0").page();
            for (String next : List.of(COUNTRY, TYPES, PASSWORD, VALUES, SIGNED_IN)) {
                tab.goOn("ES", next).leaving(page::reload);
                assertThat(tab.has(next)).as("%s after a reload", next).isTrue();

                assertThat(tab.leaving(page::goBack).has(PROBLEM))
                        .as("before %s", next)
                        .isFalse();
                if (!next.equals(SIGNED_IN) && !next.equals(COUNTRY)) {
                    tab.goOn("ES", next);
                } else {
                    tab.leaving(page::goForward);
                }
            }
            assertThat(page.innerText("main")).contains("Ruiz");
        }
    }

    @Test
    void backAfterSigningInShowsNoValuesAndLeadsBackInTheSameLanguage() throws IOException {
        try (BrowserTab tab = SeparateSitesDemo.tab()) {
            Page page = tab.startTo(SIGNED_IN).leaving(tab.page()::goBack).page();
            assertThat(tab.has(FINISHED)).isTrue();
            assertThat(page.content()).doesNotContain("Ruiz", "SAMLResponse");
            PageAudit.pass(page, "en-finished");

            assertThat(tab.press("[lang=de]").press("a.button").page().innerText("main"))
                    .contains("Sie sind angemeldet");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void afterBackAnotherCountryCanBeChosen(boolean scripts) throws IOException {
        try (BrowserTab tab = SeparateSitesDemo.tab(scripts)) {
            tab.startTo(TYPES);
            while (!tab.has(COUNTRY)) {
                assertThat(tab.leaving(tab.page()::goBack).has(PROBLEM)).isFalse();
            }
            assertThat(tab.goOn("DE", SIGNED_IN).page().innerText("main")).contains("Köhlbrand");
        }
    }

    @Test
    void aDoubleClickOnEveryButtonCountsOnce() throws IOException {
        try (BrowserTab tab = SeparateSitesDemo.tab()) {
            tab.startTo(COUNTRY).page().check("[value=ES]");
            for (String next : List.of(TYPES, PASSWORD, VALUES, SIGNED_IN, "text=You have signed out")) {
                assertThat(tab.leaving(() -> tab.page().dblclick(FORWARD)).has(next))
                        .as(next)
                        .isTrue();
            }
        }
    }

    /** The worst double click: the server has answered the first one in full. That answer opens in a window of its own. */
    @Test
    void withoutJavaScriptEveryFormCanBeSentTwice() throws IOException {
        try (BrowserTab tab = SeparateSitesDemo.tab(false)) {
            Page page = tab.open("/services/address").page();
            for (int forms = 0; !tab.has(SIGNED_IN); forms++) {
                assertThat(forms < 12 && !tab.has(PROBLEM))
                        .as(page.innerText("main"))
                        .isTrue();
                if (tab.has(COUNTRY)) {
                    page.check("[value=ES]");
                }
                page.evaluate("document.forms[0].target = '_blank'");
                new BrowserTab(tab.demo(), page.waitForPopup(() -> page.click(FORWARD)), false)
                        .settle()
                        .page()
                        .close();
                page.evaluate("document.forms[0].target = ''");
                tab.press(FORWARD);
            }
            assertThat(page.innerText("main")).contains("Ruiz");
        }
    }

    @Test
    void pagesThatComplainCanBeReloadedToo() throws IOException {
        try (BrowserTab tab = SeparateSitesDemo.tab(false)) {
            Page page = tab.page();
            tab.startTo(COUNTRY).press(FORWARD).leaving(page::reload);
            assertThat(page.innerText("[role=alert]")).contains("Select a country");

            tab.goOn("DE", PASSWORD).page().fill(PASSWORD, "wrong");
            tab.press(FORWARD).leaving(page::reload);
            assertThat(page.innerText("[role=alert]")).contains("do not match");
            assertThat(page.inputValue("#username")).isNotEmpty();

            tab.press("[value=cancel]")
                    .press(FORWARD)
                    .press(FORWARD)
                    .press("text=All services")
                    .leaving(page::goBack);
            assertThat(tab.problem()).isEqualTo("login-cancelled");
        }
    }
}
