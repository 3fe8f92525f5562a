package org.ciconia.portal.gateway;

import java.util.Collections;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ciconia.web.page.Browser;
import org.eclipse.jetty.http.HttpFields;
import org.springframework.http.HttpHeaders;

/** What an application may read of a browser's headers, and what the portal adds to them. */
final class RequestHeaders {
    /** An application might take these for the word of a proxy. */
    private static final Pattern RESERVED = Pattern.compile(
            "ciconia-.*|forwarded|x-forwarded-.*|x-real-ip|(true-)?client-ip|x-original-url|x-rewrite-url"
                    + "|(x-)?script-name|remote-user|proxy|cookie|expect");

    private RequestHeaders() {}

    static void rewrite(HttpFields.Mutable headers, Call call, Browser browser, String token) {
        headers.getFieldNamesCollection().stream()
                .filter(RequestHeaders::isReserved)
                .toList()
                .forEach(headers::remove);
        String cookies = Collections.list(browser.request().getHeaders(HttpHeaders.COOKIE)).stream()
                .flatMap(header -> Stream.of(header.split(";")))
                .map(String::strip)
                .filter(cookie -> !cookie.isEmpty() && !PortalCookies.isOne(cookie, browser.server()))
                .collect(Collectors.joining("; "));
        if (!cookies.isEmpty()) {
            headers.put(HttpHeaders.COOKIE, cookies);
        }
        headers.put(IdentityTokens.HEADER, token)
                .put("X-Forwarded-For", browser.address())
                .put("X-Forwarded-Proto", call.base().getScheme())
                .put("X-Forwarded-Host", call.base().getRawAuthority());
        if (!call.atOwnHost()) {
            headers.put("X-Forwarded-Prefix", call.base().getRawPath());
        }
    }

    /** CGI, PHP and their kin read an underscore or a dot in a name as a dash. */
    private static boolean isReserved(String name) {
        return RESERVED.matcher(name.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]", "-"))
                .matches();
    }
}
