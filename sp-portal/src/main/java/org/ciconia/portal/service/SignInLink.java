package org.ciconia.portal.service;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import org.ciconia.web.page.Browser;
import org.ciconia.web.page.Pages;

/** Where a citizen signs in to reach a service's page. */
public final class SignInLink {
    private SignInLink() {}

    /** The language that this request chose goes ahead. */
    public static String to(String link, Browser browser) {
        // Setting the cookie here saves the extra redirect that /login needs for a browser without one.
        browser.recognise();
        String language = browser.hint(Pages.LANGUAGE)
                .map(code -> "&" + Pages.LANGUAGE + "=" + URLEncoder.encode(code, UTF_8))
                .orElse("");
        return browser.server().url() + "/login?next=" + URLEncoder.encode(link, UTF_8) + language;
    }
}
