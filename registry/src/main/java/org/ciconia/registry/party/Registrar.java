package org.ciconia.registry.party;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.ciconia.identity.party.PartyKind;
import org.ciconia.identity.party.Policy.ReleasePolicy;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.saml.aggregate.Published;
import org.ciconia.saml.party.Definition;
import org.ciconia.saml.party.Field;
import org.ciconia.saml.trust.MetadataLoader;
import org.ciconia.web.admin.Actor;
import org.ciconia.web.settings.Settings;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Every way to change the registry while the server runs. The command, the API and the console all come here. */
@Component
public record Registrar(
        PartyStore store,
        MetadataLoader loader,
        Uploads uploads,
        RegistrationFactory factory,
        RegistrationWriter writer,
        Registry registry) {
    private static final Logger LOG = LoggerFactory.getLogger(Registrar.class);

    public Registration add(Definition wanted, Actor actor) {
        int version = store.versionOf(wanted.name());
        if (store.live(wanted.name()).isPresent()) {
            throw new InvalidInput(
                    "party-exists",
                    "There is a party named " + wanted.name() + " already. Update it, or choose another name.");
        }
        return commit(fromSources(wanted, version), actor, "");
    }

    /** @param version the one that the administrator was looking at */
    public Registration update(String name, int version, Definition change, Actor actor) {
        Registration current = store.require(name);
        if (current.version() != version) {
            throw RegistrationWriter.conflict(name);
        }
        Definition wanted = current.definition().changedBy(change);
        Settings.check(
                wanted.name().equals(name),
                "A party's name cannot change. Remove it, and add it under the other name.");
        // Another signer or entity is checked against the published metadata, or against our copy if that has no URL.
        Set<Field> changed = wanted.since(current.definition()).values().keySet();
        boolean newSource = changed.contains(Field.SIGNER) || changed.contains(Field.ENTITY_ID);
        Registration next;
        if (!change.list(Field.METADATA).isEmpty()
                || (newSource && !wanted.urls().isEmpty())) {
            next = fromSources(wanted, version);
        } else {
            next = factory.forChange(
                    wanted, newSource ? Published.whole(current.documents()) : current.stored(), version);
        }
        return commit(next, actor, "");
    }

    /** Does one of the things that need nothing but the party's name. */
    public Registration perform(String action, String name, Actor actor) {
        Registration current = store.require(name);
        return switch (action) {
            case "enable" -> update(name, current.version(), Definition.of(Map.of(Field.ENABLED.key(), true)), actor);
            // Nothing is checked, because a broken party is the one most likely to be switched off.
            case "disable" -> commit(current.disabled(), actor, "");
            case "refresh" -> refresh(name, actor);
            case "remove" -> remove(name, actor);
            default -> throw new IllegalStateException("No action is called " + action);
        };
    }

    public Registration remove(String name, Actor actor) {
        Registration current = store.require(name);
        if (store.isDeclared(name)) {
            throw new InvalidInput(
                    "party-declared",
                    name + " is listed in the settings. Disable it, or take it out of them and restart.");
        }
        return commit(current.gone(), actor, "");
    }

    /**
     * The old state becomes a new version, so this can be undone too. It also brings back a party that was removed.
     *
     * @param from the version that the administrator was looking at, if known
     */
    public Registration rollBack(String name, @Nullable Integer from, int to, Actor actor) {
        int version = store.versionOf(name);
        if (from != null && from != version) {
            throw RegistrationWriter.conflict(name);
        }
        Registration old = store.history(name).stream()
                .map(PartyStore.Revision::registration)
                .filter(one -> one.version() == to)
                .findFirst()
                .orElseThrow(() ->
                        new InvalidInput("version-unknown", Refusal.oneLine(name) + " has no version " + to + "."));
        if (old.removed()) {
            return remove(name, actor);
        }
        // If the source is the same, the latest copy is kept, because the old one may have expired since.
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
                factory.forChange(wanted, (sameSource ? latest : old).stored(), version),
                actor,
                "back to " + to + ": ");
    }

    /** Fetches the metadata again. If that fails, the last good copy stays. */
    private Registration refresh(String name, Actor actor) {
        Registration current = store.require(name);
        Settings.check(!current.urls().isEmpty(), "The metadata of " + name + " did not come from a URL.");
        try {
            Registration next = fromSources(current.definition(), current.version());
            Settings.check(
                    next.entityIds().equals(current.entityIds()),
                    "The URL now describes " + Refusal.oneLine(next.entityIds()) + ".");
            commit(next, actor, "refresh: ");
            store.planFetch(name, loader.nextFetchOf(next.documents()));
            store.noteFetch(name, null);
            return store.require(name);
        } catch (InvalidInput e) {
            store.noteFetch(name, e.inOneLine());
            throw e;
        }
    }

    @Scheduled(initialDelay = 2, fixedDelay = 2, timeUnit = TimeUnit.SECONDS)
    void refreshWhatIsDue() {
        for (String name : store.dueForFetching()) {
            store.planFetch(name, loader.nextRetry());
            try {
                refresh(name, Actor.unattended("node"));
            } catch (InvalidInput e) {
                LOG.warn("The party {} keeps its last good metadata. {}", name, e.inOneLine());
            }
        }
    }

    /**
     * Makes each listed party exactly as described, all or nothing. One that says nothing of being enabled stays as it is.
     *
     * @param prune removes the others, except those in the settings
     */
    public List<RegistrationWriter.Effect> apply(List<Definition> listed, boolean prune, boolean dryRun, Actor actor) {
        Set<String> kept = new HashSet<>();
        List<Registration> versions = new ArrayList<>();
        for (Definition wanted : listed) {
            Settings.check(kept.add(wanted.name()), wanted.name() + " is listed twice.");
            int version = store.versionOf(wanted.name());
            boolean enabled =
                    store.live(wanted.name()).map(Registration::enabled).orElse(false);
            versions.add(fromSources(wanted.withDefault(Field.ENABLED, String.valueOf(enabled)), version));
        }
        kept.addAll(store.declared().keySet());
        store.live().stream()
                .filter(other -> prune && !kept.contains(other.name()))
                .map(Registration::gone)
                .forEach(versions::add);
        List<RegistrationWriter.Effect> effects = writer.commit(versions, actor, "apply: ", dryRun);
        registry.reload();
        return effects;
    }

    private Registration fromSources(Definition wanted, int version) {
        return factory.forChange(wanted, loader.load(wanted, text -> uploads.read(text, wanted)), version);
    }

    private Registration commit(Registration next, Actor actor, String why) {
        writer.commit(List.of(next), actor, why, false);
        registry.reload();
        return store.latest(next.name()).orElseThrow();
    }
}
