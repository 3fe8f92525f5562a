package org.ciconia.identity.model;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.Optional;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.identity.problem.Refusal;

/** Reads URLs that a browser or a fetch may be sent to. */
public final class WebUrls {
    private WebUrls() {}

    /** Empty unless it is http or https, has a host, and is printable ASCII, as it goes into headers. */
    public static String require(String text) {
        return parse(text)
                .orElseThrow(() -> new InvalidInput("'" + Refusal.oneLine(text) + "' is not an http or https URL"))
                .toString();
    }

    public static Optional<URI> parse(String text) {
        try {
            return Optional.of(new URI(text))
                    .filter(uri -> text.matches("https?://[!-~]+") && uri.getHost() != null && uri.getPort() <= 0xFFFF);
        } catch (URISyntaxException e) {
            return Optional.empty();
        }
    }

    /** @param query already encoded. It follows any query that the URL has. */
    public static String withQuery(String url, String query) {
        return url + (url.contains("?") ? "&" : "?") + query;
    }

    public static boolean looksLikeOne(String text) {
        return text.regionMatches(true, 0, "http://", 0, 7) || text.regionMatches(true, 0, "https://", 0, 8);
    }
}
