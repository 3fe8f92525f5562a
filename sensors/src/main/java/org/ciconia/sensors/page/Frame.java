package org.ciconia.sensors.page;

import java.net.URI;
import java.util.Locale;
import java.util.Optional;
import org.ciconia.sensors.text.Texts;

/**
 * What stands around every page.
 *
 * @param portal its public URL, from which the page takes its look
 * @param query the query string that leads to this page again
 */
public record Frame(Texts texts, Optional<String> portal, String query) {
    public String linkIn(String language) {
        return (query.isEmpty() ? "?" : query + "&") + "lang=" + language;
    }

    public static String nameOf(String language) {
        Locale locale = Locale.forLanguageTag(language);
        String name = locale.getDisplayLanguage(locale);
        return name.substring(0, 1).toUpperCase(locale) + name.substring(1);
    }

    /** The portal is another origin if this service has a host name of its own. A policy cannot name an IPv6 address. */
    String contentSecurityPolicy() {
        String origins = "'self'"
                + portal.map(URI::create)
                        .filter(url -> !url.getRawAuthority().startsWith("["))
                        .map(url -> " " + url.getScheme() + "://" + url.getRawAuthority())
                        .orElse("");
        return "default-src 'none'; style-src " + origins + "; img-src " + origins
                + "; base-uri 'none'; frame-ancestors 'none'";
    }
}
