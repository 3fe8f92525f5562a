package org.ciconia.registry.party;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.ciconia.identity.party.Definition;
import org.ciconia.identity.party.Field;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.registry.protocol.Dossier;
import org.ciconia.registry.protocol.Protocols;
import org.ciconia.registry.protocol.Submission;
import org.ciconia.saml.party.MetadataSource;
import org.ciconia.saml.trust.MetadataLoader;
import org.ciconia.saml.trust.PartyRule;
import org.ciconia.saml.trust.Verdict;
import org.ciconia.web.admin.Actor;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Brings the registry into line with {@code ciconia.parties}. Only what changed in the settings is applied, so other changes stand. */
@Component
final class DeclaredParties {
    private static final Logger LOG = LoggerFactory.getLogger(DeclaredParties.class);

    private final List<Definition> entries;
    private final PartyStore store;
    private final Protocols protocols;
    private final RegistrationFactory factory;
    private final RegistrationWriter writer;

    DeclaredParties(
            RegistrySettings settings,
            PartyStore store,
            Protocols protocols,
            RegistrationFactory factory,
            RegistrationWriter writer) {
        this.entries = Definition.declaredIn(settings.parties());
        this.store = store;
        this.protocols = protocols;
        this.factory = factory;
        this.writer = writer;
    }

    List<Long> filesChangedAt() {
        return MetadataLoader.filesChangedAt(entries);
    }

    /** It fetches and reads first, so that the transaction waits for no other party and no large file. */
    void apply() {
        Map<String, Submission> loaded = new HashMap<>();
        Map<String, Registration> earlier = store.declared();
        entries.forEach(entry -> asListed(entry, earlier.get(entry.name()), loaded));
        writer.transaction().executeWithoutResult(status -> commit(loaded));
    }

    /** Keys or settings may have changed since the party was added. Other instances may have what this one lacks, so nothing is stored. */
    boolean canBeServed(Registration party) {
        try {
            factory.atStart(party.definition(), party.stored());
            return true;
        } catch (InvalidInput e) {
            LOG.error("This instance does not serve the party {}. {}", party.name(), e.inOneLine());
            return false;
        }
    }

    private void commit(Map<String, Submission> loaded) {
        store.beginChange();
        Map<String, Registration> earlier = new HashMap<>(store.declared());
        Map<String, Registration> declared = new LinkedHashMap<>();
        List<Registration> versions = new ArrayList<>();
        for (Definition entry : entries) {
            Registration before = earlier.remove(entry.name());
            Registration now = asListed(entry, before, loaded);
            InvalidInput.unless(
                    declared.put(now.name(), now) == null, "ciconia.parties lists " + now.name() + " twice");
            versions.add(before == null ? now : merged(before, now));
        }
        earlier.keySet().forEach(name -> versions.add(store.require(name).gone()));
        writer.commit(versions, Actor.unattended("settings"), "", false);
        earlier.keySet().forEach(name -> store.declare(name, null));
        declared.forEach(store::declare);
    }

    private Registration asListed(Definition entry, @Nullable Registration before, Map<String, Submission> loaded) {
        Definition wanted = MetadataLoader.withSignerRead(entry);
        boolean fetched = !wanted.urls().isEmpty();
        if (fetched
                && before != null
                && haveSameSource(before.definition(), wanted)
                && haveSameProtocol(store.require(wanted.name()), wanted)) {
            // Only the first start depends on the other party being up.
            return factory.atStart(wanted, store.require(wanted.name()).stored());
        }
        Registration listed =
                factory.atStart(wanted, loaded.computeIfAbsent(wanted.name(), name -> protocols.loadDeclared(wanted)));
        if (fetched || before == null || !haveSameProtocol(before, wanted)) {
            return listed;
        }
        // A file that no anchor stands behind does not replace a copy that one does.
        Optional<Refusal> refusal = unanchored(listed.dossier());
        if (refusal.isEmpty()
                || unanchored(before.description().with(listed.definition(), listed.namespace()))
                        .isPresent()) {
            return listed;
        }
        LOG.error(
                "The party {} keeps its last good metadata. {}",
                listed.name(),
                refusal.get().getMessage());
        return factory.atStart(wanted, before.stored());
    }

    private static boolean haveSameSource(Definition one, Definition other) {
        return one.protocol() == other.protocol() && MetadataSource.of(one).equals(MetadataSource.of(other));
    }

    private static boolean haveSameProtocol(Registration copy, Definition wanted) {
        return copy.definition().protocol() == wanted.protocol();
    }

    private static Optional<Refusal> unanchored(Dossier party) {
        return party.verdict(PartyRule.Lists.AT_HAND)
                .filter(verdict -> !verdict.anchored())
                .map(Verdict::refusal);
    }

    /** Applies what changed in the settings since the last start to the party as it is now, with any changes made through the API. */
    private Registration merged(Registration before, Registration now) {
        Registration current = store.require(now.name());
        boolean settingsSupplyMetadata =
                !now.hasMetadataOf(before) || (current.urls().isEmpty() && current.hasMetadataOf(before));
        Definition definition = current.definition()
                .changedBy(now.definition().since(before.definition()))
                .with(
                        Field.METADATA,
                        (settingsSupplyMetadata || !now.urls().equals(before.urls()) ? now : current).urls());
        return definition.equals(now.definition()) && settingsSupplyMetadata
                ? now
                : factory.atStart(definition, (settingsSupplyMetadata ? now : current).stored());
    }
}
