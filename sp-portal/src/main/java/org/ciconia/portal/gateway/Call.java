package org.ciconia.portal.gateway;

import java.net.URI;
import java.util.regex.Pattern;
import org.ciconia.portal.service.Application;
import org.ciconia.portal.service.PortalService;

/**
 * One request for an application.
 *
 * @param base the public URL of the application, with no slash at the end
 * @param path what follows the base, as the browser wrote it
 * @param query with its question mark, or empty
 * @param atOwnHost whether it came to the service's own host name
 */
record Call(PortalService offer, Application application, URI base, String path, String query, boolean atOwnHost) {
    /** An application would resolve these itself, and might leave the part of its server that the portal's URL names. */
    private static final Pattern DOT_SEGMENT = Pattern.compile("(?i)/(\\.|%2e){1,2}(/|;|%3b|$)|%2f|%5c");

    boolean climbs() {
        return DOT_SEGMENT.matcher(path).find();
    }

    /** The same page under the portal's URL, as a login remembers it. */
    String link() {
        return offer.path() + path + query;
    }

    String publicUrl() {
        return base + (path.isEmpty() ? "/" : path) + query;
    }

    String origin() {
        return base.getScheme() + "://" + base.getRawAuthority();
    }
}
