package org.ciconia.identity.keys;

import java.util.Locale;

/** Where a key stands in its life. Those in use come first, in order of preference. */
public enum Stage {
    /** It signs, or is offered first for encryption. */
    ACTIVE,
    /** The key was active, or was withdrawn. A signing key is still published, and an encryption key still decrypts. */
    PREVIOUS,
    /** The key is in our metadata, so that partners can learn it before it is used. */
    PUBLISHED,
    /** The key is not published yet. */
    NEW,
    RETIRED;

    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }
}
