package org.ciconia.saml.model;

import java.util.Locale;

/** eIDAS's SPType. */
public enum Sector {
    PUBLIC,
    PRIVATE;

    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }
}
