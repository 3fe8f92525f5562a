package org.ciconia.web.registry;

/**
 * Who makes a change to the registry.
 *
 * @param confirmed whether they have agreed to a step that cannot be undone
 */
public record Author(String name, boolean confirmed) {
    /** The request attribute that holds it. */
    public static final String ATTRIBUTE = "author";

    /** The server itself, or its settings. Nobody is there to confirm anything. */
    static Author unattended(String name) {
        return new Author(name, false);
    }
}
