package org.ciconia.mock.wallet;

import org.ciconia.mock.fault.FaultName;

/** The ways in which the test wallet can be told to misbehave. Each changes one thing in a good answer. */
public enum WalletFault {
    NONE,
    WRONG_KEY,
    ALG_NONE,
    UNTRUSTED_ISSUER,
    OTHER_COUNTRY,
    WRONG_TYPE,
    EXPIRED,
    REVOKED,
    SUSPENDED,
    NO_STATUS_LIST,
    UNREFERENCED_DISCLOSURE,
    REPEATED_DISCLOSURE,
    MISSING_ATTRIBUTE,
    EXTRA_CLAIMS,
    NO_KEY_BINDING,
    WRONG_HOLDER_KEY,
    WRONG_SD_HASH,
    WRONG_NONCE,
    WRONG_AUDIENCE,
    SKEWED_CLOCK,
    STALE,
    UNENCRYPTED;

    public static WalletFault named(String key) {
        return FaultName.find(key, values());
    }

    public String key() {
        return FaultName.of(this);
    }
}
