package org.ciconia.system.registry;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Locale;
import org.ciconia.devkit.browser.LoginChoices;
import org.ciconia.devkit.demo.Server;
import org.ciconia.identity.model.Country;
import org.ciconia.system.support.Chromium;
import org.ciconia.system.support.Demo;
import org.ciconia.system.support.DemoAdmin;
import org.ciconia.system.support.Journey;
import org.ciconia.system.support.PageAudit;
import org.ciconia.system.support.UsesSharedDemo;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The front page and the help desk in Chromium, after a Spanish IdP has changed its key without a word. */
@UsesSharedDemo
class HelpDeskIT {
    private static final String IDP = "rekeyed";

    private final Demo demo = Demo.shared();
    private final DemoAdmin es = new DemoAdmin(demo, Server.NODE_ES);
    private final DemoAdmin mock = new DemoAdmin(demo, Server.IDP_MOCK);

    @AfterEach
    void reset() {
        fault("none");
        es.reset();
    }

    @Test
    void fromTroubleOnTheFrontPageToItsCauseAndFromACitizensWordsToTheSame() throws IOException {
        String metadata = Files.readString(demo.data().root().resolve("metadata/mock-es2-idp.xml"));
        es.add("idp", IDP, metadata, "level", "high", "enabled", true).ok();
        fault("wrong-key");
        String reference = failedLogin();

        try (Chromium chromium = new Chromium()) {
            Page page = chromium.newContext().newPage();
            signIn(page, es);
            assertThat(page.innerText("[data-concern^=rekeyed]")).contains("Now", "failed, with signature-invalid");
            page.click("[data-chart=DAY] summary");
            assertThat(page.locator("[data-chart=DAY] rect.refused").last().boundingBox().height)
                    .isPositive();
            PageAudit.pass(page, "console-overview");

            page.click("[data-party=rekeyed] >> text=1 × signature-invalid");
            PageAudit.pass(page, "console-cases");
            page.click("text=" + reference);
            String found = page.innerText("section[data-case]");
            assertThat(found)
                    .contains("in the name of rekeyed", "No registered key made the signature", "current metadata");
            PageAudit.pass(page, "console-case");

            page.click("text=Help desk");
            lookUp(
                    page,
                    "Lucía says:\nthe code is "
                            + reference.toLowerCase(Locale.ROOT).replace('-', ' ') + ", thanks");
            page.waitForURL("**/cases?reference=" + reference);
            page.reload();
            assertThat(page.innerText("section[data-case]")).isEqualTo(found);
            assertThat(page.content()).doesNotContain("Lucía");

            signIn(page, new DemoAdmin(demo, Server.NODE_DE));
            page.click("text=Help desk");
            lookUp(page, reference);
            assertThat(page.innerText("[data-missing]")).contains("no record of that reference");
            PageAudit.pass(page, "console-case-missing");

            signIn(page, mock);
            assertThat(page.innerText("[data-chart=MONTH]")).containsPattern("Succeeded: [1-9]");
            assertThat(page.locator("main a[href^='/cases']").count()).isZero();
            page.click("text=Help desk");
            assertThat(page.innerText("[data-no-cases]")).contains("no audit trail");
        }
    }

    private String failedLogin() {
        LoginChoices choices = new LoginChoices(Country.of("ES"), null, "lucia", null, IDP);
        try (Journey journey = new Journey(demo, choices, demo.url(Server.PORTAL) + "/services/address")) {
            return journey.finish().reference();
        }
    }

    private void fault(String name) {
        mock.call("PUT", "/api/faults/es2?fault=" + name, null).ok();
    }

    private static void signIn(Page page, DemoAdmin server) {
        page.navigate(server.url());
        page.fill("#token", server.token());
        page.click("text=Sign in with the token");
        page.waitForSelector("h1:text-is('Overview')");
    }

    private static void lookUp(Page page, String text) {
        page.waitForURL("**/cases");
        page.fill("#text", text);
        page.press("#text", "Enter");
    }
}
