package org.ciconia.identity.model;

import java.util.regex.Pattern;

/** Names that pages, terminals and messages show. Control characters could hide or reorder what stands around them. */
public final class DisplayNames {
    private static final Pattern CONTROLS =
            Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}\\p{Cs}\\u202A-\\u202E\\u2066-\\u2069\\uFFFE\\uFFFF]");

    private DisplayNames() {}

    public static boolean isPlain(String name) {
        return !CONTROLS.matcher(name).find();
    }

    /** For a name that cannot be refused, because a peer sent it or it is stored already. */
    public static String plain(String name) {
        return CONTROLS.matcher(name).replaceAll(" ");
    }
}
