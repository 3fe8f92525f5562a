package org.ciconia.identity.keys;

import java.util.Locale;

/** Where a key stands in its life. Those in use come first, in order of preference. */
public enum Stage {
    /** It signs, or is offered first for encryption. */
    ACTIVE,
    /** It was active, or was withdrawn. A signing key is still published, and an encryption key still decrypts. */
    PREVIOUS,
    /** In our metadata, for others to learn. */
    PUBLISHED,
    /** Nobody knows it yet. */
    NEW,
    RETIRED;

    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }
}
