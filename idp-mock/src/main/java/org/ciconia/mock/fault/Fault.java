package org.ciconia.mock.fault;

import java.util.Locale;
import java.util.stream.Stream;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.identity.problem.Refusal;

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
        return Stream.of(values())
                .filter(fault -> fault.key().equalsIgnoreCase(key.strip().replaceAll("[_ ]", "-")))
                .findFirst()
                .orElseThrow(() -> new InvalidInput("'" + Refusal.oneLine(key) + "' is not one of "
                        + Stream.of(values()).map(Fault::key).toList() + "."));
    }

    public String key() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
