package org.ciconia.web.registry;

import org.ciconia.saml.party.Parties;
import org.springframework.stereotype.Component;

/** The enabled parties, ready for logins. */
@Component
public final class Registry {
    private final PartyStore store;
    private volatile Parties parties;

    Registry(PartyStore store, DeclaredParties declared) {
        this.store = store;
        declared.apply();
        this.parties = load();
    }

    public Parties parties() {
        return parties;
    }

    synchronized void reload() {
        parties = load();
    }

    private Parties load() {
        return new Parties(store.live().stream()
                .filter(Registration::enabled)
                .map(Registration::party)
                .toList());
    }
}
