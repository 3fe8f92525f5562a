package org.ciconia.registry.party;

import java.time.Clock;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.ciconia.fetch.FetchSettings;
import org.ciconia.identity.party.Parties;
import org.ciconia.identity.party.Party;
import org.ciconia.identity.party.PartyKind;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.web.admin.Actor;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** Stores new versions of parties: all of them or none. */
@Component
public record RegistrationWriter(
        PartyStore store,
        IrreversibleChanges irreversible,
        TransactionTemplate transaction,
        FetchSettings fetch,
        Clock clock) {

    /**
     * @param action {@code add}, {@code change}, {@code remove} or {@code keep}
     * @param fields those that change
     */
    public record Effect(String name, String action, List<String> fields) {
        @Override
        public String toString() {
            return action + (fields.isEmpty() ? "" : " " + String.join(", ", fields));
        }
    }

    /** @param why the history shows it in front of what changed */
    List<Effect> commit(List<Registration> versions, Actor actor, String why, boolean dryRun) {
        return Objects.requireNonNull(transaction.execute(status -> {
            store.beginChange();
            List<Registration> before = store.live();
            List<String> unconfirmed = unconfirmed(versions, actor);
            List<Effect> effects = versions.stream()
                    .map(next -> write(next, actor.name(), why))
                    .toList();
            List<Registration> after = store.live();
            requireDistinct(after);
            requireOwnNamespaces(before, after);
            // This comes last, so that nobody is asked to confirm what is refused anyway.
            if (!unconfirmed.isEmpty()) {
                throw new InvalidInput(InvalidInput.CONFIRMATION_NEEDED, String.join(" ", unconfirmed));
            }
            if (dryRun) {
                status.setRollbackOnly();
            }
            return effects;
        }));
    }

    private List<String> unconfirmed(List<Registration> versions, Actor actor) {
        return actor.confirmed()
                ? List.of()
                : versions.stream()
                        .flatMap(next -> irreversible.of(next).stream())
                        .toList();
    }

    private Effect write(Registration next, String actor, String why) {
        Effect effect = effectOf(next);
        Optional<Registration> before = store.latest(next.name());
        if (!(effect.action().equals("keep") ? store.renew(next) : store.append(next, actor, why + effect))) {
            throw conflict(next.name());
        }
        if (next.definition().kind() == PartyKind.IDP) {
            store.keepNamespace(next.entityIds().get(0), next.namespace());
        }
        planFetch(next, before);
        return effect;
    }

    /** Only a fetch that happened goes on record. A stored copy that comes back into use is due at once. */
    private void planFetch(Registration next, Optional<Registration> before) {
        boolean sameUrls = before.filter(old -> old.urls().equals(next.urls())).isPresent();
        if (!sameUrls) {
            store.forgetFetch(next.name());
        }
        if (next.removed() || next.urls().isEmpty()) {
            store.planFetch(next.name(), null);
        } else if (next.justFetched()) {
            store.planFetch(
                    next.name(),
                    fetch.nextAfterSuccess(
                            clock.instant(),
                            next.description().validUntil(),
                            next.description().cacheDuration()));
            store.noteFetch(next.name(), null);
        } else if (!sameUrls
                || before.filter(old -> old.removed() || !old.hasMetadataOf(next))
                        .isPresent()) {
            store.planFetch(next.name(), Instant.EPOCH);
        }
    }

    static InvalidInput conflict(String name) {
        return new InvalidInput(
                "version-conflict",
                "Someone else has changed " + name + " in the meantime. Look at it again, and repeat your change.");
    }

    private Effect effectOf(Registration next) {
        Optional<Registration> before = store.live(next.name());
        if (next.removed() || before.isEmpty()) {
            return new Effect(next.name(), next.removed() ? "remove" : "add", List.of());
        }
        List<String> fields = next.changesSince(before.get());
        return new Effect(next.name(), fields.isEmpty() ? "keep" : "change", fields);
    }

    /** No two parties may share an entityID or a namespace. Disabled ones count too, so that enabling one cannot fail on this. */
    private static void requireDistinct(List<Registration> live) {
        List<Party> parties = live.stream().map(Registration::party).toList();
        try {
            new Parties(parties);
        } catch (InvalidInput e) {
            throw new InvalidInput("entity-taken", e.getMessage() + ".");
        }
        Map<String, String> byNamespace = new HashMap<>();
        for (Party idp : parties) {
            String other = idp.kind() == PartyKind.IDP ? byNamespace.put(idp.namespace(), idp.name()) : null;
            if (other != null) {
                throw new InvalidInput(
                        "entity-taken",
                        "The IdPs " + other + " and " + idp.name() + " were both first registered as " + idp.namespace()
                                + ", so each could speak for the other's citizens.");
            }
        }
    }

    /** Services with one namespace get the same pairwise identifiers. Those that a release has stored like that may stay. */
    private static void requireOwnNamespaces(List<Registration> before, List<Registration> after) {
        Map<String, List<String>> earlier = servicesByNamespace(before);
        servicesByNamespace(after).forEach((namespace, names) -> {
            if (names.size() > 1 && !earlier.getOrDefault(namespace, List.of()).containsAll(names)) {
                throw new InvalidInput(
                        "entity-taken",
                        "The services " + String.join(" and ", names)
                                + " would get the same identifiers, which derive from " + namespace
                                + ". Change the one that is registered first, and then add the other under a new name.");
            }
        });
    }

    private static Map<String, List<String>> servicesByNamespace(List<Registration> parties) {
        return parties.stream()
                .filter(party -> party.definition().kind() == PartyKind.SP)
                .collect(Collectors.groupingBy(
                        Registration::namespace, Collectors.mapping(Registration::name, Collectors.toList())));
    }
}
