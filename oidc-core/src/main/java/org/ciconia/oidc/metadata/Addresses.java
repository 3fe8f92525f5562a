package org.ciconia.oidc.metadata;

import java.net.URI;
import java.net.URISyntaxException;
import org.ciconia.identity.model.WebUrls;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.identity.problem.Refusal;

/** Which URLs a client or a provider may register. */
public final class Addresses {
    private static final int LONGEST = 2000;
    private static final String LOOPBACK = "(?i)localhost|127(\\.\\d{1,3}){3}|\\[::1]";

    private Addresses() {}

    /** A URL that we or the citizen's browser will contact. */
    public static URI endpoint(String name, String text, boolean demo) {
        URI url = WebUrls.parse(text).orElseThrow(() -> wrong(name, text, "is not an http or https URL"));
        if (url.getRawFragment() != null || url.getRawUserInfo() != null) {
            throw wrong(name, text, "must have no fragment and no user name");
        }
        if (!url.getScheme().equals("https") && !demo && !isLoopback(url)) {
            throw wrong(name, text, "must be https. Plain http is only for localhost and loopback addresses");
        }
        return url;
    }

    /** By RFC 9700, and for native apps RFC 8252. A dot in the scheme rules out javascript:, data: and file:. */
    static void requireRedirect(String name, String text) {
        if (text.contains("*")) {
            throw wrong(name, text, "has a wildcard. List each address in full, as they must match exactly");
        }
        if (text.length() > LONGEST) {
            throw wrong(name, text, "is longer than " + LONGEST + " characters");
        }
        if (WebUrls.looksLikeOne(text)) {
            endpoint(name, text, false);
        } else if (!isOfNativeApp(text)) {
            throw wrong(
                    name,
                    text,
                    "must be an https URL, an http URL on localhost, or for a native app have a scheme with a dot and no fragment, such as org.example.app:/callback");
        }
    }

    public static boolean isLoopback(URI url) {
        return url.getHost().matches(LOOPBACK);
    }

    private static boolean isOfNativeApp(String text) {
        try {
            // The slash tells it from a host and a port whose https:// was left out.
            return text.matches("[a-z][a-z0-9+-]*\\.[a-z0-9.+-]+:/[!-~]*") && new URI(text).getRawFragment() == null;
        } catch (URISyntaxException e) {
            return false;
        }
    }

    private static InvalidInput wrong(String name, String text, String fault) {
        return new InvalidInput(
                "In " + name + ", '" + Refusal.oneLine(UnsavedMetadata.withoutUserInfo(text)) + "' " + fault);
    }
}
