package org.ciconia.registry.party;

import java.time.Clock;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.ciconia.fetch.FetchSettings;
import org.ciconia.identity.party.Definition;
import org.ciconia.identity.party.Field;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.registry.protocol.Protocols;
import org.ciconia.registry.protocol.Submission;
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
        Protocols protocols,
        FetchSettings fetch,
        Clock clock,
        Uploads uploads,
        RegistrationFactory factory,
        RegistrationWriter writer,
        Rollbacks rollbacks,
        Registry registry) {
    private static final Logger LOG = LoggerFactory.getLogger(Registrar.class);

    public Registration add(Definition given, Actor actor) {
        Definition wanted = named(given);
        int version = store.versionOf(wanted.name());
        if (store.live(wanted.name()).isPresent()) {
            throw new InvalidInput(
                    "party-exists",
                    "There is a party named " + wanted.name()
                            + " already. If you have just added it, it was saved. Otherwise update it, or choose another name.");
        }
        return commit(fromSources(wanted, version), actor, "");
    }

    /** @param version the one that the administrator was looking at */
    public Registration update(String name, int version, Definition change, Actor actor) {
        Registration current = store.require(name).requireVersion(version);
        Definition wanted = current.definition().changedBy(change);
        Settings.check(
                wanted.name().equals(name),
                "A party's name cannot change. Remove it, and add it under the other name.");
        Registration next = current.copyAfter(change)
                .map(copy -> factory.forChange(wanted, copy, version))
                .orElseGet(() -> fromSources(wanted, version));
        return commit(next, actor, "");
    }

    /**
     * Does one of the things that need nothing but the party's name.
     *
     * @param seen the version that the administrator was looking at, if known
     */
    public Registration perform(String action, String name, @Nullable Integer seen, Actor actor) {
        Registration current = store.require(name).requireVersion(seen);
        return switch (action) {
            case "enable" -> update(name, current.version(), Definition.of(Map.of(Field.ENABLED.key(), true)), actor);
            // Nothing is checked, because a broken party is the one most likely to be switched off.
            case "disable" -> commit(current.disabled(), actor, "");
            case "refresh" -> refresh(current, actor);
            case "remove" -> remove(current, actor);
            default -> throw new IllegalStateException("No action is called " + action);
        };
    }

    private Registration remove(Registration current, Actor actor) {
        String name = current.name();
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
     * @param oldMetadata see {@link Rollbacks#plan}
     */
    public Registration rollBack(String name, @Nullable Integer from, int to, boolean oldMetadata, Actor actor) {
        Registration latest = store.requireEver(name).requireVersion(from);
        Rollbacks.Plan plan = rollbacks.plan(latest, to, oldMetadata);
        if (plan.next().removed()) {
            return perform("remove", name, latest.version(), actor);
        }
        if (plan.keepsFetched() && plan.differences().isEmpty() && !latest.removed()) {
            throw new InvalidInput(
                    "metadata-fetched",
                    "Version " + to
                            + " differs only in its metadata, which comes from a URL. To put that copy back and stop"
                            + " fetching, add --old-metadata, or oldMetadata=true in the API.");
        }
        return commit(
                plan.next(),
                actor,
                "back to " + to + (plan.keepsFetched() ? ", keeping the fetched metadata: " : ": "));
    }

    /** Fetches the metadata again. If that fails, the last good copy stays. */
    private Registration refresh(Registration current, Actor actor) {
        String name = current.name();
        Settings.check(!current.urls().isEmpty(), "The metadata of " + name + " did not come from a URL.");
        try {
            Registration next = fromSources(current.definition(), current.version());
            Settings.check(
                    next.entityIds().equals(current.entityIds()),
                    "The URL now describes " + Refusal.oneLine(next.entityIds()) + ".");
            return commit(next, actor, "refresh: ");
        } catch (InvalidInput e) {
            store.noteFetch(name, e.inOneLine());
            throw e;
        }
    }

    @Scheduled(initialDelay = 2, fixedDelay = 2, timeUnit = TimeUnit.SECONDS)
    void refreshWhatIsDue() {
        for (String name : store.dueForFetching()) {
            store.planFetch(name, fetch.nextAfterFailure(clock.instant()));
            try {
                refresh(store.require(name), Actor.unattended("node"));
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
        for (Definition given : listed) {
            Definition wanted = named(given);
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

    private Definition named(Definition given) {
        return given.text(Field.NAME).isPresent()
                ? given
                : given.with(
                        Field.NAME, load(given).suggestedName(given).stream().toList());
    }

    private Registration fromSources(Definition wanted, int version) {
        return factory.forChange(wanted, load(wanted), version);
    }

    private Submission load(Definition wanted) {

        return protocols.of(wanted).load(wanted, uploads::source);
    }

    private Registration commit(Registration next, Actor actor, String why) {
        writer.commit(List.of(next), actor, why, false);
        registry.reload();
        return store.latest(next.name()).orElseThrow();
    }
}
