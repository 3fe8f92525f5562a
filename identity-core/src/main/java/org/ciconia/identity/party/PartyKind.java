package org.ciconia.identity.party;

import java.util.Locale;

/** What a party is to us. */
public enum PartyKind {
    /** A service provider, which asks us. */
    SP,
    /** An identity provider, which we ask. */
    IDP,
    /** Another country's node, which may do both. */
    PEER;

    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }
}
