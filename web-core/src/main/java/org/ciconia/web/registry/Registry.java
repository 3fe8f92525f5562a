package org.ciconia.web.registry;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ciconia.saml.metadata.IdpRole;
import org.ciconia.saml.party.Parties;
import org.ciconia.saml.party.Party;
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
        Map<Boolean, List<Party>> byEnabled = store.live().stream()
                .collect(Collectors.partitioningBy(
                        Registration::enabled, Collectors.mapping(Registration::party, Collectors.toList())));
        return new Parties(
                byEnabled.getOrDefault(true, List.of()),
                byEnabled.getOrDefault(false, List.of()).stream()
                        .flatMap(party -> Stream.ofNullable(party.idp()))
                        .map(IdpRole::entityId)
                        .collect(Collectors.toSet()));
    }
}
