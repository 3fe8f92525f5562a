package org.ciconia.node.consent;

/** Which pages ask a citizen before their data crosses the border. */
public enum Consent {
    /** The kinds of data before signing in, and the values after. */
    BOTH,
    /** One page after signing in, with the values and the choice of optional ones. */
    MERGED,
    TYPES,
    VALUES,
    NONE;

    public boolean asksTypes() {
        return this == BOTH || this == TYPES;
    }

    public boolean asksValues() {
        return this != TYPES && this != NONE;
    }
}
