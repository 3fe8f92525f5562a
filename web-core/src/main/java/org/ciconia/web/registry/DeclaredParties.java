package org.ciconia.web.registry;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ciconia.identity.crypto.Certificates;
import org.ciconia.identity.model.WebUrls;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.saml.aggregate.Published;
import org.ciconia.saml.inspect.PartyCheck;
import org.ciconia.saml.party.Definition;
import org.ciconia.saml.party.Field;
import org.ciconia.saml.party.SamlParty;
import org.ciconia.web.settings.Settings;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** Brings the registry into line with the settings at start. Only what changed in the settings is applied, so other changes stand. */
@Component
record DeclaredParties(
        RegistrySettings settings,
        PartyStore store,
        Sources sources,
        Intake intake,
        Changes changes,
        TransactionTemplate transaction,
        Clock clock) {
    private static final Logger LOG = LoggerFactory.getLogger(DeclaredParties.class);

    /** Returns the versions, by name, of those parties that this instance cannot serve. */
    Map<String, Integer> apply() {
        try {
            applyDeclared();
        } catch (Rejection rejection) {
            throw new InvalidInput(rejection.inOneLine(), rejection);
        }
        Set<String> declared = store.declared().keySet();
        return store.live().stream()
                .filter(party -> party.enabled() && !declared.contains(party.name()) && !isFit(party))
                .collect(Collectors.toMap(Registration::name, Registration::version));
    }

    List<Long> filesChangedAt() {
        return settings.definitions().stream()
                .flatMap(entry -> entry.list(Field.METADATA).stream())
                .map(file -> new File(file).lastModified())
                .toList();
    }

    void applyChangedFiles() {
        try {
            applyDeclared();
        } catch (Rejection | IllegalArgumentException e) {
            LOG.error(
                    "A metadata file has changed, and the last good copy stays. {}",
                    Rejection.of(e).inOneLine());
        }
    }

    private Registration asListed(
            Definition entry, @Nullable Registration before, Map<String, List<Published>> fetched) {
        Definition wanted = entry.withDefault(Field.ENABLED, "true")
                .with(
                        Field.SIGNER,
                        entry.each(
                                Field.SIGNER,
                                signer -> signer.startsWith("-----")
                                        ? signer
                                        : Certificates.pem(Certificates.decode(read(signer)))
                                                .strip()));
        if (entry.list(Field.METADATA).stream().noneMatch(WebUrls::looksLikeOne)) {
            return fromFiles(wanted, before, fetched);
        }
        // Only the first start depends on the other party being up.
        return intake.atStart(
                wanted,
                () -> wasFetched(wanted, before)
                        ? PartyCheck.ofPicked(
                                wanted, store.require(wanted.name()).documents(), store.vocabulary(), clock)
                        : PartyCheck.ofRead(
                                wanted,
                                fetched.computeIfAbsent(wanted.name(), name -> sources.read(wanted)),
                                store.vocabulary(),
                                clock));
    }

    private static boolean wasFetched(Definition wanted, @Nullable Registration before) {
        return before != null
                && Stream.of(Field.METADATA, Field.SIGNER, Field.ENTITY_ID)
                        .allMatch(field -> before.definition().list(field).equals(wanted.list(field)));
    }

    /** Files that no anchor stands behind do not replace a copy that one does. */
    private Registration fromFiles(
            Definition wanted, @Nullable Registration before, Map<String, List<Published>> fetched) {
        Registration listed = intake.atStart(
                wanted,
                () -> PartyCheck.ofRead(
                        wanted,
                        fetched.computeIfAbsent(
                                wanted.name(), name -> wanted.each(Field.METADATA, file -> Sources.file(file, wanted))),
                        store.vocabulary(),
                        clock));
        Optional<Refusal> refusal = unanchored(listed.party(), listed.documents());
        if (before == null
                || refusal.isEmpty()
                || unanchored(listed.party(), before.documents()).isPresent()) {
            return listed;
        }
        LOG.error(
                "The party {} keeps its last good metadata. {}",
                listed.name(),
                refusal.get().getMessage());
        return intake.atStart(wanted, () -> PartyCheck.ofPicked(wanted, before.documents(), store.vocabulary(), clock));
    }

    private Optional<Refusal> unanchored(SamlParty party, List<byte[]> documents) {
        return intake.verdicts()
                .now(party, documents)
                .filter(verdict -> !verdict.anchored())
                .map(Verdict::refusal);
    }

    /** It fetches and reads first, so that the transaction waits for no other party and no large file. */
    private void applyDeclared() {
        Map<String, List<Published>> fetched = new HashMap<>();
        Map<String, Registration> earlier = store.declared();
        settings.definitions().forEach(entry -> asListed(entry, earlier.get(entry.name()), fetched));
        transaction.executeWithoutResult(status -> commitDeclared(fetched));
    }

    private void commitDeclared(Map<String, List<Published>> fetched) {
        store.beginChange();
        Map<String, Registration> earlier = new HashMap<>(store.declared());
        Map<String, Registration> declared = new LinkedHashMap<>();
        List<Registration> versions = new ArrayList<>();
        for (Definition entry : settings.definitions()) {
            Registration now = asListed(entry, earlier.get(entry.name()), fetched);
            Settings.check(declared.put(now.name(), now) == null, "ciconia.parties lists " + now.name() + " twice");
            versions.add(Optional.ofNullable(earlier.remove(now.name()))
                    .map(before -> merged(before, now))
                    .orElse(now));
        }
        earlier.keySet().forEach(name -> versions.add(store.require(name).gone()));
        changes.commit(versions, Author.unattended("settings"), "", false);
        earlier.keySet().forEach(name -> store.declare(name, null));
        declared.forEach(store::declare);
    }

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
                : intake.atStart(
                        definition,
                        () -> PartyCheck.ofPicked(
                                definition,
                                (settingsSupplyMetadata ? now : current).documents(),
                                store.vocabulary(),
                                clock));
    }

    /** Keys or settings may have changed since it was added. Other instances may have what this one lacks, so nothing is stored. */
    private boolean isFit(Registration party) {
        try {
            intake.atStart(
                    party.definition(),
                    () -> PartyCheck.ofPicked(party.definition(), party.documents(), store.vocabulary(), clock));
            return true;
        } catch (Rejection rejection) {
            LOG.error("This instance does not serve the party {}. {}", party.name(), rejection.inOneLine());
            return false;
        }
    }

    private static byte[] read(String file) {

        try {
            return Files.readAllBytes(Path.of(file));
        } catch (IOException e) {
            throw new InvalidInput("cannot read " + e, e);
        }
    }
}
