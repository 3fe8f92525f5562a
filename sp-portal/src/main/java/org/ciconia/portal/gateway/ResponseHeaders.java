package org.ciconia.portal.gateway;

import jakarta.servlet.http.HttpServletResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ciconia.web.settings.ServerSettings;
import org.eclipse.jetty.http.HttpFields;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;

/** What a browser gets of an application's headers. */
record ResponseHeaders(Call call, ServerSettings server) {
    static final String POLICY = "Content-Security-Policy";

    private static final String REFERRER = "Referrer-Policy";

    /** These would speak for the whole host, or invite a shared cache to keep a citizen's page. */
    private static final Set<String> WITHHELD = Set.of(
            "service-worker-allowed",
            "clear-site-data",
            "strict-transport-security",
            "alt-svc",
            "x-content-type-options",
            "cdn-cache-control",
            "surrogate-control",
            "cache-control",
            "server");

    /** @param hopByHop the names, in lower case, that concern only the connection to the application */
    void copy(HttpFields theirs, Set<String> hopByHop, HttpServletResponse response) {
        // The portal's own policies would break most applications, so milder ones stand in.
        response.setHeader(POLICY, theirs.contains(POLICY) ? null : "frame-ancestors 'self'");
        response.setHeader(REFERRER, theirs.contains(REFERRER) ? null : "same-origin");
        response.setHeader(HttpHeaders.CACHE_CONTROL, caching(theirs));
        // What the browser has kept is then of no use once the citizen has signed out.
        response.addHeader(HttpHeaders.VARY, HttpHeaders.COOKIE);
        theirs.stream()
                .filter(field -> !hopByHop.contains(field.getLowerCaseName()))
                .forEach(field -> passed(field.getLowerCaseName(), field.getValue())
                        .ifPresent(value -> response.addHeader(field.getName(), value)));
    }

    /** Empty if the header is withheld. */
    private Optional<String> passed(String name, String value) {
        return switch (name) {
            case "location", "content-location" -> Optional.of(publicUrlOf(value));
            case "set-cookie" ->
                PortalCookies.isOne(value, server) || isForTheWholeSharedHost(value)
                        ? Optional.empty()
                        : Optional.of(confined(value));
            default -> Optional.of(value).filter(any -> !WITHHELD.contains(name));
        };
    }

    /** Only the citizen's own browser may keep anything, and never a page, because Back shows that without asking. */
    private String caching(HttpFields theirs) {
        List<String> wishes = theirs.getCSV(HttpHeaders.CACHE_CONTROL, true);
        String type = String.valueOf(theirs.get(HttpHeaders.CONTENT_TYPE)).toLowerCase(Locale.ROOT);
        if (wishes.isEmpty() || type.startsWith(MediaType.TEXT_HTML_VALUE)) {
            return "no-store";
        }
        // Signing out changes no cookie at a service's own host, so there the browser must ask each time.
        boolean ask = call.atOwnHost() && !type.matches("(text/css|font/|\\w+/javascript).*");
        return Stream.concat(
                        Stream.of(ask ? "private, no-cache" : "private"),
                        wishes.stream().filter(wish -> !wish.matches("(?i)public|private.*|s-maxage.*")))
                .collect(Collectors.joining(", "));
    }

    /** A framework may write its own address or the public one, with either scheme, and with or without the prefix. */
    private String publicUrlOf(String url) {
        String path = Stream.of(call.application().url(), call.base())
                .flatMap(known -> Stream.of("http://", "https://").map(scheme -> scheme + known.getRawAuthority()))
                .filter(origin -> isUnder(url, origin))
                .map(origin -> "/" + url.substring(origin.length()).replaceFirst("^/", ""))
                .findFirst()
                .orElse(url.startsWith("/") && !url.startsWith("//") ? url : null);
        // The origin is always written out. Once its beginning is gone, a path could be read as another host.
        return path == null || leadsToThePortal(url) ? url : call.origin() + publicPathOf(path);
    }

    /** Of the portal's pages, an application may send the citizen to the one that signs out, and to other services. */
    private boolean leadsToThePortal(String url) {
        return url.startsWith(server.url() + "/services/") || url.equals(server.url() + "/logout");
    }

    /** An application may know its public prefix, or only its own paths. */
    private String publicPathOf(String path) {
        String prefix = call.base().getRawPath();
        String own = call.application().url().getRawPath();
        if (!prefix.isEmpty() && isUnder(path, prefix)) {
            return path;
        }
        String mapped = prefix + (isUnder(path, own) ? path.substring(own.length()) : path);
        return mapped.startsWith("/") ? mapped : "/" + mapped;
    }

    /** Such a cookie must have the root as its path, so every other application would get it. */
    private boolean isForTheWholeSharedHost(String cookie) {
        return !call.atOwnHost() && cookie.toLowerCase(Locale.ROOT).startsWith("__host-");
    }

    /** Keeps a cookie from other applications. */
    private String confined(String cookie) {
        List<String> parts = new ArrayList<>();
        for (String part : cookie.split(";", -1)) {
            String[] attribute = part.split("=", 2);
            String name = parts.isEmpty() ? "" : attribute[0].strip();
            if (name.equalsIgnoreCase("path") && attribute.length == 2) {
                parts.add(" Path=" + publicPathOf("/" + attribute[1].strip().replaceFirst("^/", "")));
            } else if (!name.equalsIgnoreCase("domain")) {
                parts.add(part);
            }
        }
        return String.join(";", parts);
    }

    private static boolean isUnder(String url, String base) {
        return url.equals(base) || (url.startsWith(base) && "/?#".indexOf(url.charAt(base.length())) >= 0);
    }
}
