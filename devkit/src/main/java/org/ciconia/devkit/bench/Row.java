package org.ciconia.devkit.bench;

import java.util.List;
import java.util.stream.Stream;
import org.ciconia.devkit.demo.KeycloakProgram;

/** What the benchmark can measure, in its order. */
enum Row {
    CICONIA("ciconia", "Ciconia, RSA-3072", KeyKind.RSA),
    DEFAULT("ciconiaDefault", "A new node, with partners on P-256", KeyKind.TWINNED),
    OIDC("ciconiaOidc", "The same, for an OpenID client", KeyKind.TWINNED),
    KEYCLOAK("keycloak", "Keycloak " + KeycloakProgram.VERSION, KeyKind.RSA),
    KEYCLOAK_OIDC("keycloakOidc", "Keycloak, for an OpenID client", KeyKind.RSA),
    ON_JDK("ciconiaOnJdk", "Ciconia, RSA by the JDK's provider", KeyKind.RSA),
    ON_CURVES("ciconiaOnCurves", "Ciconia, only P-256 keys", KeyKind.CURVE);

    private final String key;
    private final String label;
    private final KeyKind keys;

    Row(String key, String label, KeyKind keys) {
        this.key = key;
        this.label = label;
        this.keys = keys;
    }

    static List<String> names() {
        return Stream.of(values()).map(Row::key).toList();
    }

    String key() {
        return key;
    }

    String label() {
        return label;
    }

    KeyKind keys() {
        return keys;
    }

    /** The row whose running program this one uses. */
    Row program() {
        return switch (this) {
            case OIDC -> DEFAULT;
            case KEYCLOAK_OIDC -> KEYCLOAK;
            default -> this;
        };
    }

    boolean isOidc() {
        return program() != this;
    }

    boolean isRestarted() {
        return this == CICONIA || this == KEYCLOAK;
    }
}
