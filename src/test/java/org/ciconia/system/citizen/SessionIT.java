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
import org.ciconia.system.support.Firefox;
import org.ciconia.system.support.PageAudit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.ResourceLock;

/** The pages tell the truth about the session, and say what is asked and why. */
@ResourceLock(SeparateSitesDemo.LOCK)
class SessionIT {

    private static final String SIGN_OUT = "form[action$='/logout'] button";

    @Test
    void aStepUpSaysWhyAndLeavesTheEarlierLoginAlone() throws IOException {
        try (BrowserTab tab = SeparateSitesDemo.tab()) {
            Page page = tab.open("/services/library")
                    .goOn("ES", "[data-signed-in=low]")
                    .page();
            String before = sessionOf(page);

            assertThat(tab.open("/services/tax").page().innerText("main"))
                    .contains("See your tax account", "“High”", "“Low”");
            PageAudit.pass(page, "en-step-up");

            tab.goOn("ES", PASSWORD).page().fill("#username", "lucia");
            page.fill(PASSWORD, page.getAttribute("[data-username=lucia]", "data-password"));
            assertThat(tab.press(FORWARD).problem()).isEqualTo("level-too-low");
            assertThat(page.innerText("[data-levels]")).contains("“High”", "“Substantial”");
            assertThat(page.innerText("main"))
                    .contains("You are still signed in")
                    .doesNotContain("not signed in");
            PageAudit.pass(page, "en-level-too-low");

            tab.press("a.button").goOn("ES", "[data-signed-in=high]");
            assertThat(sessionOf(page)).isNotEqualTo(before);
        }
    }

    @Test
    void goingToAnotherServiceAndBackNeedsNoThirdLogin() throws IOException {
        try (BrowserTab tab = SeparateSitesDemo.tab()) {
            tab.startTo(SIGNED_IN)
                    .open("/services/cinema")
                    .goOn("ES", PASSWORD)
                    .page()
                    .fill("#username", "lucia");
            tab.page().fill(PASSWORD, tab.page().getAttribute("[data-username=lucia]", "data-password"));
            assertThat(tab.goOn("ES", SIGNED_IN).page().innerText("main")).contains("18 or over");

            assertThat(tab.open("/services/address").page().innerText("main")).contains("9 March 1984");
        }
    }

    @Test
    void signingOutHoldsInEveryTab() throws IOException {
        try (BrowserTab tab = SeparateSitesDemo.tab()) {
            BrowserTab left = tab.beside().startTo(VALUES);
            BrowserTab older = tab.startTo(SIGNED_IN).beside().open("/signed-out");
            assertThat(older.page().innerText("h1")).isEqualTo("You are still signed in");
            PageAudit.pass(older.page(), "en-still-signed-in");

            tab.press(SIGN_OUT);
            assertThat(left.press(FORWARD).problem()).isEqualTo("signed-out");

            left.assertReachesTheService();
            assertThat(older.press(SIGN_OUT).page().innerText("h1")).isEqualTo("You have signed out");
            assertThat(left.open("/services/address").has(COUNTRY)).isTrue();
        }
    }

    @Test
    void onlyWhatIsTickedIsSentAndTheServiceIsNamedInEachLanguage() throws IOException {
        try (BrowserTab tab = SeparateSitesDemo.tab()) {
            Page page = tab.startTo(COUNTRY).page();
            assertThat(page.innerText("main")).contains("Citizens' portal – Register your address");
            assertThat(tab.goOn("ES", TYPES).has(":checked")).isFalse();

            page.check("[value=nationalityCode]");
            page.check("[value=eMail]");
            tab.press("[lang=es]").page().uncheck("[value=eMail]");
            tab.leaving(page::goBack);
            tab.press("[lang=de]").leaving(page::reload);

            assertThat(page.innerText("main")).contains("Bürgerportal – Wohnsitz anmelden");
            assertThat(tab.goOn("ES", VALUES).page().innerText("main")).contains("Wohnsitz anmelden");
            assertThat(tab.goOn("ES", SIGNED_IN).has("[data-attribute=nationalityCode]"))
                    .isTrue();
            assertThat(tab.has("[data-attribute=eMail]")).isFalse();
        }
    }

    @Test
    void firefoxSignsInAndShowsNothingAfterSigningOut() throws IOException {
        try (Firefox firefox = new Firefox()) {
            BrowserTab tab = new BrowserTab(SeparateSitesDemo.demo(), firefox.newPage(), true);
            Page page = tab.startTo(VALUES).page();
            assertThat(tab.leaving(page::reload).goOn("ES", SIGNED_IN).page().innerText("main"))
                    .contains("Ruiz");

            tab.press(SIGN_OUT).leaving(() -> page.evaluate("history.back()"));

            assertThat(tab.has(COUNTRY)).isTrue();
            assertThat(page.content()).doesNotContain("Ruiz");
        }
    }

    private static String sessionOf(Page page) {
        return page.context().cookies().stream()
                .filter(cookie -> cookie.name.endsWith("-session"))
                .findFirst()
                .orElseThrow()
                .value;
    }
}
