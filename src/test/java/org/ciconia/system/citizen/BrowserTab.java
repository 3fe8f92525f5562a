package org.ciconia.system.citizen;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import org.ciconia.devkit.demo.Server;
import org.ciconia.system.support.Demo;

/** A citizen's browser tab. A page is known by what is on it, whatever its language. */
record BrowserTab(Demo demo, Page page, boolean scripts) implements AutoCloseable {
    static final String COUNTRY = "[name=country]";
    static final String TYPES = "form[action$='/consent/types']";
    static final String PASSWORD = "#password";
    static final String VALUES = "form[action$='/consent/values']";
    static final String SIGNED_IN = "[data-signed-in]";
    static final String PROBLEM = "[data-problem]";
    static final String FINISHED = "[data-finished]";
    static final String FORWARD = "button[type=submit] >> nth=0";

    BrowserTab {
        page.setDefaultTimeout(20_000);
    }

    BrowserTab open(String path) {
        page.navigate(demo.url(Server.PORTAL) + path);
        return settle();
    }

    BrowserTab beside() {
        return new BrowserTab(demo, page.context().newPage(), scripts);
    }

    /** A Spanish login for the address service, as far as this page. */
    BrowserTab startTo(String selector) {
        return open("/services/address").goOn("ES", selector);
    }

    /** Takes the way forward on each page until this one. */
    BrowserTab goOn(String country, String selector) {
        for (int pages = 0; !has(selector); pages++) {
            assertThat(pages < 10 && !has(PROBLEM))
                    .as("the way to %s, at: %s", selector, page.innerText("body"))
                    .isTrue();
            if (has(COUNTRY)) {
                page.check("[value=" + country + "]");
            }
            press(has(FINISHED) ? "a.button" : FORWARD);
        }
        return this;
    }

    BrowserTab press(String selector) {
        return leaving(() -> page.click(selector));
    }

    BrowserTab leaving(Runnable action) {
        page.evaluate("document.body.dataset.left = 'yes'");
        action.run();
        return settle();
    }

    /** Waits through the pages that move on by themselves. */
    BrowserTab settle() {
        page.waitForSelector("body:not([data-left]):not(:has(" + (scripts ? "[name^=SAMLRe]" : ".passing")
                + ")) footer, body:not([data-left]) [href$='/web-tier/start-again']");
        page.waitForLoadState();
        return this;
    }

    boolean has(String selector) {
        return page.locator(selector).count() > 0;
    }

    String problem() {
        return page.getAttribute(PROBLEM, "data-problem");
    }

    /** Requires that the citizen gets from the present page to the service, using only the pages' own links and buttons. */
    void assertReachesTheService() {
        if (has(PROBLEM)) {
            assertThat(problem()).isNotEqualTo("internal-error");
            press("main a.button");
        }
        if (has("a[data-level]")) {
            press("a[data-level] >> nth=0");
        }
        assertThat(goOn("ES", SIGNED_IN).page.innerText("main")).contains("Ruiz");
    }

    @Override
    public void close() {
        page.context().close();
    }
}
