package org.ciconia.registry.party;

import java.util.List;
import java.util.Optional;
import org.ciconia.identity.model.DisplayNames;
import org.ciconia.identity.model.LoginRequest.Sector;
import org.ciconia.identity.party.CommonSettings;
import org.ciconia.identity.party.Definition;
import org.ciconia.identity.party.Field;
import org.ciconia.identity.party.Party;
import org.ciconia.identity.party.PartyKind;
import org.ciconia.identity.party.Policy.ReleasePolicy;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.registry.protocol.Protocols;
import org.ciconia.registry.protocol.Submission;
import org.ciconia.web.settings.ServerSettings;
import org.springframework.stereotype.Component;

/** Makes the next version of a party that its protocol admits, so that the identifiers in use stay the same. It stores nothing. */
@Component
record RegistrationFactory(PartyStore store, Protocols protocols, ServerSettings server) {
    /** @param version the one that the change is based on. If someone else makes a change first, the result cannot be stored. */
    Registration forChange(Definition wanted, Submission metadata, int version) {
        return next(metadata.admit(withCallbackKept(withSecretsKept(wanted))), metadata, version);
    }

    Registration atStart(Definition wanted, Submission metadata) {
        return next(metadata.admitAtStart(withCallbackKept(wanted)), metadata, store.versionOf(wanted.name()));
    }

    /** The provider has registered its redirect URI, so that stays whatever its document comes to say. */
    private Definition withCallbackKept(Definition wanted) {
        if (!Field.OWN_CALLBACK.appliesTo(wanted.kind(), wanted.protocol())) {
            return wanted;
        }
        return store.live(wanted.name())
                .flatMap(current -> current.definition().text(Field.OWN_CALLBACK))
                .map(kept -> wanted.withDefault(Field.OWN_CALLBACK, kept))
                .orElse(wanted);
    }

    /** So what the API shows of a party can be sent back as it is. */
    private Definition withSecretsKept(Definition wanted) {
        return wanted.withSecrets((field, secret) -> !secret.equals(Definition.HIDDEN)
                ? secret
                : store.live(wanted.name())
                        .flatMap(current -> current.definition().text(field))
                        .orElseThrow(() -> new InvalidInput("The party " + wanted.name() + " has no " + field.option()
                                + " to keep. Give the secret itself.")));
    }

    private Registration next(Submission.Admitted admitted, Submission source, int version) {
        Party party = admitted.party();
        Definition definition = admitted.definition();
        Optional<Registration> live = store.live(party.name());
        require(
                live.stream().allMatch(current -> current.definition().kind() == party.kind()),
                party,
                "its kind cannot change. Remove it first");
        // A name that was stored before this rule existed may stay.
        List<String> displayName = definition.list(Field.DISPLAY_NAME);
        require(
                displayName.stream().allMatch(DisplayNames::isPlain)
                        || live.stream()
                                .anyMatch(current -> current.definition()
                                        .list(Field.DISPLAY_NAME)
                                        .equals(displayName)),
                party,
                "display-name must have no control characters");
        // The demo's own IdPs change their entity IDs with its ports.
        live.filter(current -> !(server.demo() && store.isDeclared(party.name())))
                .ifPresent(current -> new CommonSettings(admitted.definition())
                        .requireSameIdp(current.entityIds().get(0), party));

        String namespace = party.namespace();
        if (party.kind() == PartyKind.IDP) {
            namespace = namespaceOfIdp(party, live);
        } else if (party.kind() == PartyKind.SP) {
            Optional<Registration> earlier = live.or(() -> underAnotherName(party));
            definition = withIdentifier(definition, party, earlier);
            namespace = earlier.map(Registration::namespace).orElseGet(() -> newNamespaceOf(party));
        }
        var state = new PartyStore.State(
                definition.toMap(), admitted.documents(), admitted.asPublished(), namespace, false);
        boolean fetched = !definition.urls().isEmpty() && !source.isCopy();
        return Registration.of(state, version + 1, fetched, protocols);
    }

    /** An entityID keeps its namespace for good, and passes it on to the entityID that its IdP moves to. */
    private String namespaceOfIdp(Party idp, Optional<Registration> live) {
        Optional<String> known = store.namespaceOf(idp.responderId().orElseThrow());
        String namespace = live.map(Registration::namespace).or(() -> known).orElse(idp.namespace());
        require(
                known.map(namespace::equals).orElse(true),
                idp,
                idp.responderId().orElseThrow()
                        + " has been registered as another IdP, whose citizens have other identifiers. Add it under a name of its own");
        return namespace;
    }

    /** A service stores the identifiers that it gets, so their kind changes only when the operator says so. */
    private static Definition withIdentifier(Definition definition, Party service, Optional<Registration> earlier) {
        Optional<String> kept = earlier.isPresent()
                ? earlier.get().definition().text(Field.IDENTIFIER)
                : Optional.of(ReleasePolicy.PAIRWISE)
                        .filter(pairwise -> service.policy().release().sector() == Sector.PRIVATE);
        return kept.map(kind -> definition.withDefault(Field.IDENTIFIER, kind)).orElse(definition);
    }

    /** Another service may have begun under this entityID and moved on. The two must not share pairwise identifiers. */
    private String newNamespaceOf(Party service) {
        boolean taken = store.everRegistered(PartyKind.SP)
                .anyMatch(other -> other.namespace().equals(service.namespace())
                        && !other.name().equals(service.name()));
        return taken ? service.namespace() + " " + service.name() : service.namespace();
    }

    /** Finds the same service under an earlier name, which was removed or goes in the same change. */
    private Optional<Registration> underAnotherName(Party service) {
        return store.everRegistered(PartyKind.SP)
                .filter(old -> old.entityIds().contains(service.requesterId().orElseThrow()))
                .filter(old -> !old.removed() || old.name().equals(service.name()) || !isInUse(old.namespace()))
                .reduce(Registration::moreRecent);
    }

    private boolean isInUse(String namespace) {
        return store.everRegistered(PartyKind.SP)
                .anyMatch(other -> !other.removed() && other.namespace().equals(namespace));
    }

    private static void require(boolean holds, Party party, String otherwise) {
        InvalidInput.unless(holds, "The party " + party.name() + ": " + otherwise + ".");
    }
}
