package org.ciconia.web.admin;

import org.jspecify.annotations.Nullable;

/**
 * Whoever is using the admin port.
 *
 * @param name as the history of changes records it
 * @param formToken what each form of a browser's session must carry; empty for a bearer token
 * @param tokenHash of the token behind it, so that a session ends with its token; absent for OpenID Connect
 */
public record Staff(
        String name,
        boolean admin,
        String formToken,
        @Nullable String tokenHash) {
    /** The request attribute that holds it. */
    public static final String ATTRIBUTE = "staff";

    public static final Staff NOBODY = new Staff("", false, "", null);
}
