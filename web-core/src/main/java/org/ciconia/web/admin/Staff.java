package org.ciconia.web.admin;

/**
 * Whoever is using the admin port.
 *
 * @param name as the history of changes records it
 * @param formToken what each form of a browser's session must carry; empty for a bearer token
 */
public record Staff(String name, boolean admin, String formToken) {
    /** The request attribute that holds it. */
    public static final String ATTRIBUTE = "staff";
}
