package org.ciconia.mock.fault;

/** The ways in which a mock IdP can be told to misbehave. */
public enum Fault {
    NONE,
    WRONG_KEY,
    SKEWED_CLOCK,
    WRONG_AUDIENCE,
    LOW_LEVEL,
    MISSING_ATTRIBUTE,
    UNENCRYPTED,
    REPLAYED,
    SLOW,
    EXPIRED,
    // These exist only in OpenID Connect.
    WRONG_NONCE,
    WRONG_ISSUER,
    WRONG_USERINFO,
    ALG_NONE,
    CHANGED_KEY;

    public static Fault named(String key) {
        return FaultName.find(key, values());
    }

    public String key() {
        return FaultName.of(this);
    }
}
