package org.ciconia.portal.gateway;

import java.util.Locale;
import org.ciconia.web.page.Browser;
import org.ciconia.web.settings.ServerSettings;

/** An application can neither read nor set the portal's cookies, all of whose names begin alike. */
final class PortalCookies {
    private PortalCookies() {}

    /** A browser sends a cookie without a name as its value alone, so {@code =portal-session=x} would become one of ours. */
    static boolean isOne(String cookie, ServerSettings server) {
        return cookie.replaceFirst("^[\\s=]+", "")
                .toLowerCase(Locale.ROOT)
                .startsWith(Browser.cookieName(server, "").toLowerCase(Locale.ROOT));
    }
}
