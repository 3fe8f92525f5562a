package org.ciconia.web.registry;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.ciconia.identity.party.PartyKind;
import org.ciconia.identity.party.Policy.ReleasePolicy;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.saml.aggregate.Published;
import org.ciconia.saml.party.Definition;
import org.ciconia.saml.party.Field;
import org.ciconia.web.settings.Settings;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;

/** Every way to change the registry while the server runs. The command, the API and the console all come here. */
@Component
public final class Registrar {
    private final PartyStore store;
    private final Sources sources;
    private final Intake intake;
    private final Changes changes;
    private final Registry registry;

    Registrar(PartyStore store, Sources sources, Intake intake, Changes changes, Registry registry) {
        this.store = store;
        this.sources = sources;
        this.intake = intake;
        this.changes = changes;
        this.registry = registry;
    }

    public Registration add(Definition wanted, Author author) {
        int version = versionBefore(wanted.name());
        if (live(wanted.name()).isPresent()) {
            throw Rejection.conflict(
                    "party-exists",
                    "There is a party named " + wanted.name() + " already. Update it, or choose another name.");
        }
        return commit(following(version, fromSources(wanted)), author, "");
    }

    /** @param version the one that the administrator was looking at */
    public Registration update(String name, int version, Definition change, Author author) {
        Registration current = store.require(name);
        if (current.version() != version) {
            throw Changes.conflict(name);
        }
        Definition wanted = current.definition().changedBy(change);
        Settings.check(
                wanted.name().equals(name),
                "A party's name cannot change. Remove it, and add it under the other name.");
        Set<Field> changed = wanted.since(current.definition()).values().keySet();
        Registration next;
        if (!change.list(Field.METADATA).isEmpty()) {
            next = fromSources(wanted);
        } else if (changed.contains(Field.SIGNER) || changed.contains(Field.ENTITY_ID)) {
            next = wanted.list(Field.METADATA).isEmpty()
                    ? intake.published(wanted, Published.whole(current.documents()))
                    : fromSources(wanted);
        } else {
            next = intake.picked(wanted, current.documents());
        }
        return commit(following(version, next), author, "");
    }

    public Registration enable(String name, Author author) {
        return update(name, store.require(name).version(), Definition.of(Map.of(Field.ENABLED.key(), true)), author);
    }

    /** Nothing is checked, as a broken party is the one most likely to be switched off. */
    public Registration disable(String name, Author author) {
        return commit(store.require(name).disabled(), author, "");
    }

    public Registration remove(String name, Author author) {
        Registration current = store.require(name);
        if (store.declared().containsKey(name)) {
            throw Rejection.conflict(
                    "party-declared",
                    name + " is listed in the settings. Disable it, or take it out of them and restart.");
        }
        return commit(current.gone(), author, "");
    }

    /**
     * The old state becomes a new version, so this can be undone too. It also brings back a party that was removed.
     *
     * @param from the version that the administrator was looking at, if known
     */
    public Registration rollBack(String name, @Nullable Integer from, int to, Author author) {
        int version = versionBefore(name);
        if (from != null && from != version) {
            throw Changes.conflict(name);
        }
        Registration old = store.history(name).stream()
                .map(PartyStore.Revision::registration)
                .filter(one -> one.version() == to)
                .findFirst()
                .orElseThrow(() -> new Rejection(
                        HttpStatus.NOT_FOUND,
                        "version-unknown",
                        Refusal.oneLine(name) + " has no version " + to + "."));
        if (old.removed()) {
            return remove(name, author);
        }
        // What its URL gave back then may have expired since.
        Registration latest = store.latest(name).orElseThrow();
        boolean sameSource = old.hasMetadataOf(latest)
                || (!old.urls().isEmpty()
                        && old.urls().equals(latest.urls())
                        && old.entityIds().equals(latest.entityIds()));
        Definition wanted = old.entityIds().equals(latest.entityIds())
                        || old.definition().kind() != PartyKind.IDP
                        || latest.removed()
                ? old.definition()
                : old.definition().with(Field.MOVED_FROM, latest.entityIds());
        if (!latest.definition().list(Field.IDENTIFIER).isEmpty()) {
            // A version that names no kind of identifier had shared ones.
            wanted = wanted.withDefault(Field.IDENTIFIER, ReleasePolicy.SHARED);
        }
        return commit(
                following(version, intake.picked(wanted, (sameSource ? latest : old).documents())),
                author,
                "back to " + to + ": ");
    }

    /** Fetches the metadata again. If that fails, the last good copy stays. */
    public Registration refresh(String name, Author author) {
        Registration current = store.require(name);
        Settings.check(!current.urls().isEmpty(), "The metadata of " + name + " did not come from a URL.");
        try {
            Registration next = fromSources(current.definition());
            Settings.check(
                    next.entityIds().equals(current.entityIds()),
                    "The URL now describes " + Refusal.oneLine(next.entityIds()) + ".");
            commit(following(current.version(), next), author, "refresh: ");
            store.planFetch(name, changes.nextFetchOf(next));
            store.noteFetch(name, null);
            return store.require(name);
        } catch (Rejection | IllegalArgumentException e) {
            store.noteFetch(name, Rejection.of(e).inOneLine());
            throw e;
        }
    }

    /**
     * Makes each listed party exactly as described, all or nothing. One that says nothing of being enabled stays as it is.
     *
     * @param prune removes the others, except those in the settings
     */
    public List<Changes.Effect> apply(List<Definition> listed, boolean prune, boolean dryRun, Author author) {
        Set<String> kept = new HashSet<>();
        List<Registration> versions = new ArrayList<>();
        for (Definition wanted : listed) {
            Settings.check(kept.add(wanted.name()), wanted.name() + " is listed twice.");
            int version = versionBefore(wanted.name());
            boolean enabled = live(wanted.name()).map(Registration::enabled).orElse(false);
            versions.add(following(version, fromSources(wanted.withDefault(Field.ENABLED, String.valueOf(enabled)))));
        }
        kept.addAll(store.declared().keySet());
        store.live().stream()
                .filter(other -> prune && !kept.contains(other.name()))
                .map(Registration::gone)
                .forEach(versions::add);
        List<Changes.Effect> effects = changes.commit(versions, author, "apply: ", dryRun);
        registry.reload();
        return effects;
    }

    private Registration fromSources(Definition wanted) {
        return intake.published(wanted, sources.read(wanted));
    }

    /** Fetching takes time, in which someone else may have made a change. */
    private static Registration following(int version, Registration next) {
        if (next.version() != version + 1) {
            throw Changes.conflict(next.name());
        }
        return next;
    }

    private Registration commit(Registration next, Author author, String why) {
        changes.commit(List.of(next), author, why, false);
        registry.reload();
        return store.latest(next.name()).orElseThrow();
    }

    private int versionBefore(String name) {
        return store.latest(name).map(Registration::version).orElse(0);
    }

    private Optional<Registration> live(String name) {
        return store.latest(name).filter(found -> !found.removed());
    }
}
