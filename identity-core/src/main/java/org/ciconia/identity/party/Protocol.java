package org.ciconia.identity.party;

import java.util.Locale;
import java.util.stream.Stream;

/** What a party speaks. Its profile says which. */
public enum Protocol {
    SAML("SAML"),
    OIDC("OpenID Connect"),
    WALLET("OpenID4VP");

    private final String title;

    Protocol(String title) {
        this.title = title;
    }

    /** The profile of its own name. SAML has two more. */
    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    public String title() {
        return title;
    }

    /** What it calls the name under which a party appears in messages. */
    public String nameOfId(PartyKind kind) {
        return switch (this) {
            case SAML -> "Entity ID";
            case OIDC -> kind == PartyKind.SP ? "Client ID" : "Issuer";
            case WALLET -> "Scheme ID";
        };
    }

    public static Protocol ofProfile(String profile) {
        return Stream.of(values())
                .filter(one -> one.key().equals(profile))
                .findFirst()
                .orElse(SAML);
    }
}
