package org.ciconia.devkit.bench;

import java.time.Clock;
import java.util.function.Function;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.identity.crypto.KeyMaker;

/** The keys that every party of a measured login has. */
public enum KeyKind {
    /** Like Keycloak, and like a node from before twins. */
    RSA,
    /** As {@code init} makes them. */
    TWINNED,
    CURVE;

    Function<String, Credential> maker() {
        KeyMaker maker = new KeyMaker(Clock.systemUTC());
        return switch (this) {
            case RSA -> maker::forMessages;
            case TWINNED -> maker::twinned;
            case CURVE -> maker::onCurve;
        };
    }
}
