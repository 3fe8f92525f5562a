package org.ciconia.registry.party;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.ciconia.identity.party.Definition;
import org.ciconia.identity.party.Field;
import org.ciconia.identity.party.Party;
import org.ciconia.identity.problem.Finding;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.registry.protocol.Description;
import org.ciconia.registry.protocol.Dossier;
import org.ciconia.registry.protocol.ProtocolSupport;
import org.ciconia.registry.protocol.Protocols;
import org.ciconia.registry.protocol.Submission;
import org.jspecify.annotations.Nullable;
import org.springframework.util.function.SingletonSupplier;

/**
 * One version of a party.
 *
 * @param definition its settings, with only the URLs of its metadata
 * @param asPublished for each document, what was found in it before its entity was picked; absent if that was not kept
 * @param namespace its entityID when first registered
 * @param justFetched whether the documents came from its URLs for this very change. It is not stored.
 */
public record Registration(
        Definition definition,
        List<byte[]> documents,
        @Nullable List<List<Finding>> asPublished,
        ProtocolSupport protocol,
        Description description,
        String namespace,
        int version,
        boolean removed,
        boolean justFetched,
        Supplier<Dossier> parsed) {
    /** The settings are parsed once, when they are first needed. An old version stays readable even if they no longer parse. */
    static Registration of(PartyStore.State state, int version, boolean justFetched, Protocols protocols) {
        Definition definition = Definition.of(state.definition());
        ProtocolSupport protocol = protocols.of(definition);
        Description description = protocol.describe(definition.kind(), state.documents());
        Supplier<Dossier> parsed = SingletonSupplier.of(() -> description.with(definition, state.namespace()));
        return new Registration(
                definition,
                state.documents(),
                state.asPublished(),
                protocol,
                description,
                state.namespace(),
                version,
                state.removed(),
                justFetched,
                parsed);
    }

    PartyStore.State state() {
        return new PartyStore.State(definition.toMap(), documents, asPublished, namespace, removed);
    }

    public String name() {
        return definition.name();
    }

    public boolean enabled() {
        return !removed && definition.enabled();
    }

    public List<String> urls() {
        return definition.urls();
    }

    public List<String> entityIds() {
        return description.entityIds();
    }

    public Party party() {
        return dossier().party();
    }

    public Dossier dossier() {
        return InvalidInput.about("The registered party " + name(), parsed);
    }

    Submission stored() {
        return protocol.copy(documents, asPublished);
    }

    /**
     * The metadata to judge a change by, or nothing if it must be read from its sources. Another signer or entity is checked
     * against the published metadata, or against our copy if that has no URL.
     */
    Optional<Submission> copyAfter(Definition change) {
        Definition wanted = definition.changedBy(change);
        Set<Field> changed = wanted.since(definition).values().keySet();
        boolean newSource = changed.contains(Field.SIGNER) || changed.contains(Field.ENTITY_ID);
        if (!change.list(Field.METADATA).isEmpty()
                || (newSource && !wanted.urls().isEmpty())) {
            return Optional.empty();
        }
        InvalidInput.unless(
                wanted.protocol() == definition.protocol(),
                "The party " + name() + " needs new metadata to speak "
                        + wanted.protocol().title() + ".");
        return Optional.of(newSource ? protocol.resubmitted(documents) : stored());
    }

    /** @param seen the version that the administrator was looking at, if known */
    Registration requireVersion(@Nullable Integer seen) {
        if (seen != null && seen != version) {
            throw RegistrationWriter.conflict(name());
        }
        return this;
    }

    /** Of two registrations in the order in which they were first added, picks the later one, unless only the first is still there. */
    static Registration moreRecent(Registration first, Registration later) {
        return later.removed && !first.removed ? first : later;
    }

    Registration disabled() {
        Definition disabled = definition.with(Field.ENABLED, List.of("false"));
        return new Registration(
                disabled, documents, asPublished, protocol, description, namespace, version + 1, false, false, parsed);
    }

    Registration gone() {
        return new Registration(
                definition, documents, asPublished, protocol, description, namespace, version + 1, true, false, parsed);
    }

    /** A document that was only signed and dated anew is the same. */
    public boolean hasMetadataOf(Registration other) {
        return description.substance().equals(other.description.substance());
    }

    /** The names of the fields that differ. */
    List<String> changesSince(Registration other) {
        return Stream.concat(
                        definition.since(other.definition).values().keySet().stream(),
                        hasMetadataOf(other) ? Stream.empty() : Stream.of(Field.METADATA))
                .distinct()
                .map(Field::option)
                .toList();
    }
}
