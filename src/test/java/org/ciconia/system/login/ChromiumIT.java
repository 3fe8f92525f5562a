package org.ciconia.system.login;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ciconia.system.support.Chromium.photograph;

import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.SameSiteAttribute;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.ciconia.cli.demo.Server;
import org.ciconia.system.support.Chromium;
import org.ciconia.system.support.Demo;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The Spanish route in a real browser, with each party on a site of its own, so that SameSite and CSP apply. */
class ChromiumIT {
    private static Demo demo;
    private static Chromium chromium;

    @BeforeAll
    static void start() {
        chromium = new Chromium();
        demo = new Demo().up("--separate-sites");
    }

    @AfterAll
    static void stop() {
        if (demo != null) {
            chromium.close();
            demo.close();
        }
    }

    @Test
    void signsInAndOut() throws IOException {
        try (BrowserContext context = chromium.newContext()) {
            Page page = context.newPage();
            List<String> errors = new ArrayList<>();
            Set<String> hosts = new HashSet<>();
            page.onConsoleMessage(message -> errors.add(message.text()));
            page.onRequest(request -> hosts.add(URI.create(request.url()).getHost()));

            walkToPassword(page);
            press(page, "Sign in", "password");
            press(page, "Send my details", "values");
            page.waitForSelector("[data-signed-in]");

            assertThat(page.url()).isEqualTo(demo.url(Server.PORTAL) + "/services/address");
            assertThat(page.innerText("main"))
                    .contains("Lucía", "Castañeda Ruiz", "9 March 1984", "Substantial", "IPv");
            assertThat(hosts)
                    .containsExactlyInAnyOrder(
                            "portal.localhost", "node-de.localhost", "node-es.localhost", "idp-mock.localhost");
            assertThat(errors).isEmpty();
            assertThat(context.cookies())
                    .isNotEmpty()
                    .allMatch(c -> c.name.startsWith("__Host-")
                            && c.secure
                            && c.httpOnly
                            && c.sameSite == SameSiteAttribute.NONE);

            press(page, "Sign out", "service");
            page.waitForURL("**/signed-out");
            photograph(page, "signed-out");
        }
    }

    @Test
    void cancellingEndsOnThePortalWithAWayOn() throws IOException {
        try (BrowserContext context = chromium.newContext()) {
            Page page = context.newPage();
            walkToPassword(page);
            press(page, "Cancel", "password");
            page.waitForSelector("[data-problem=login-cancelled]");
            photograph(page, "problem");

            assertThat(page.getAttribute("a.button", "href")).isEqualTo(demo.url(Server.PORTAL) + "/services/address");
        }
    }

    /** Shows that the sites really are apart: with the cookies made Lax, the same login fails. */
    @Test
    void theBrowserEnforcesSameSite() throws IOException {
        try (BrowserContext context = chromium.newContext()) {
            Page page = context.newPage();
            walkToPassword(page);
            context.addCookies(context.cookies().stream()
                    .map(cookie -> cookie.setSameSite(SameSiteAttribute.LAX))
                    .toList());
            press(page, "Sign in", "password");

            assertThat(page.getAttribute("[data-problem]", "data-problem")).isEqualTo("cookie-missing");
        }
    }

    private static void walkToPassword(Page page) throws IOException {
        page.navigate(demo.url(Server.PORTAL));
        photograph(page, "home");
        page.click("text=Register your address");
        page.check("input[value=ES]");
        press(page, "Continue", "country");
        press(page, "Agree and sign in", "types");
        page.waitForSelector("#password");
    }

    private static void press(Page page, String button, String pageName) throws IOException {
        String selector = "button:text-is('" + button + "')";
        page.waitForSelector(selector);
        page.waitForLoadState();
        photograph(page, pageName);
        page.click(selector);
    }
}
