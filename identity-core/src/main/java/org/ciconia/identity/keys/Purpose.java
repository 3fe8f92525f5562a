package org.ciconia.identity.keys;

import java.util.Locale;

/** What a key is for. It is the first part of the key's name. */
public enum Purpose {
    SIGNING,
    ENCRYPTION,
    METADATA;

    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }
}
