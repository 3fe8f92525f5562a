package org.ciconia.web.registry;

import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ciconia.saml.metadata.IdpRole;
import org.ciconia.saml.party.Parties;
import org.ciconia.saml.party.Party;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** The enabled parties, ready for logins. */
@Component
public final class Registry {
    private final PartyStore store;
    private final DeclaredParties declared;
    private volatile Parties parties;
    private long version;
    private List<Long> filesChangedAt;

    Registry(PartyStore store, DeclaredParties declared) {
        this.store = store;
        this.declared = declared;
        this.filesChangedAt = declared.filesChangedAt();
        declared.apply();
        this.version = store.version();
        this.parties = load();
    }

    /** Picks up what another instance has changed, and metadata files that were replaced. */
    @Scheduled(initialDelay = 1, fixedDelay = 1, timeUnit = TimeUnit.SECONDS)
    synchronized void follow() {
        List<Long> files = declared.filesChangedAt();
        if (!files.equals(filesChangedAt)) {
            declared.applyChangedFiles();
            filesChangedAt = files;
        }
        if (store.version() != version) {
            reload();
        }
    }

    public Parties parties() {
        return parties;
    }

    synchronized void reload() {
        long latest = store.version();
        parties = load();
        version = latest;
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
