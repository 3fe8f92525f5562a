package org.ciconia.registry.party;

import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.ciconia.identity.model.Vocabulary;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.saml.aggregate.Published;
import org.ciconia.saml.inspect.PartyCheck;
import org.ciconia.saml.metadata.Entity;
import org.ciconia.saml.party.Definition;
import org.ciconia.saml.party.Field;
import org.ciconia.saml.party.SamlParty;
import org.ciconia.saml.party.SamlSettings;
import org.springframework.util.function.SingletonSupplier;

/**
 * One version of a party.
 *
 * @param definition its settings, with only the URLs of its metadata
 * @param namespace its entityID when first registered
 */
public record Registration(
        Definition definition,
        List<byte[]> documents,
        List<Entity> entities,
        String namespace,
        int version,
        boolean removed,
        Supplier<SamlParty> parsed) {
    /** The settings are parsed once, when they are first needed. An old version stays readable even if they no longer parse. */
    static Registration of(PartyStore.State state, int version, Vocabulary vocabulary) {
        Definition definition = Definition.of(state.definition());
        List<Entity> entities = PartyCheck.entitiesIn(state.documents());
        Supplier<SamlParty> parsed = SingletonSupplier.of(
                () -> SamlSettings.of(definition, vocabulary).party(definition, entities, state.namespace()));
        return new Registration(
                definition, state.documents(), entities, state.namespace(), version, state.removed(), parsed);
    }

    PartyStore.State state() {
        return new PartyStore.State(definition.toMap(), documents, namespace, removed);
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
        return entities().stream().map(Entity::entityId).toList();
    }

    public SamlParty party() {
        return InvalidInput.about("The registered party " + name(), parsed);
    }

    List<Published> stored() {
        return Published.stored(documents);
    }

    /** Of two registrations in the order in which they were first added, picks the later one, unless only the first is still there. */
    static Registration moreRecent(Registration first, Registration later) {
        return later.removed && !first.removed ? first : later;
    }

    Registration disabled() {
        Definition disabled = definition.with(Field.ENABLED, List.of("false"));
        return new Registration(disabled, documents, entities, namespace, version + 1, false, parsed);
    }

    Registration gone() {
        return new Registration(definition, documents, entities, namespace, version + 1, true, parsed);
    }

    /** A document that was only signed and dated anew is the same. */
    boolean hasMetadataOf(Registration other) {
        return undated().equals(other.undated());
    }

    private List<Entity> undated() {
        return entities.stream().map(Entity::undated).toList();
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
