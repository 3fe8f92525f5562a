package org.ciconia.web.admin;

/**
 * Who makes a change, as the history records it.
 *
 * @param confirmed whether they have agreed to a step that cannot be undone
 */
public record Actor(String name, boolean confirmed) {
    /** The request attribute that holds it. */
    public static final String ATTRIBUTE = "actor";

    /** The server itself, or its settings. Nobody is there to confirm anything. */
    public static Actor unattended(String name) {
        return new Actor(name, false);
    }
}
