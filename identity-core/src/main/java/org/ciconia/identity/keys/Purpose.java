package org.ciconia.identity.keys;

import java.util.Locale;

/** What a key is for. It is the first part of the key's name. */
public enum Purpose {
    SIGNING,
    ENCRYPTION,
    METADATA,
    /** Signs requests to wallets, under a certificate from their registrar. It is never published. */
    ACCESS;

    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }
}
