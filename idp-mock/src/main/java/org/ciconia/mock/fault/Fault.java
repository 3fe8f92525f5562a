package org.ciconia.mock.fault;

import java.util.Locale;
import java.util.stream.Stream;
import org.ciconia.saml.problem.Refusal;

/** The ways in which a mock IdP can be told to misbehave. */
enum Fault {
    NONE,
    WRONG_KEY,
    SKEWED_CLOCK,
    WRONG_AUDIENCE,
    LOW_LEVEL,
    MISSING_ATTRIBUTE,
    UNENCRYPTED,
    REPLAYED,
    SLOW;

    static Fault named(String key) {
        return Stream.of(values())
                .filter(fault -> fault.key().equalsIgnoreCase(key.strip().replaceAll("[_ ]", "-")))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("'" + Refusal.oneLine(key) + "' is not one of "
                        + Stream.of(values()).map(Fault::key).toList() + "."));
    }

    String key() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
