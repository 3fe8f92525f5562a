package org.ciconia.registry.party;

import java.util.List;
import java.util.Optional;
import org.ciconia.identity.model.DisplayNames;
import org.ciconia.identity.model.LoginRequest.Sector;
import org.ciconia.identity.party.PartyKind;
import org.ciconia.identity.party.Policy.ReleasePolicy;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.saml.aggregate.Published;
import org.ciconia.saml.party.Definition;
import org.ciconia.saml.party.Field;
import org.ciconia.saml.party.SamlParty;
import org.ciconia.saml.trust.PartyTrust;
import org.springframework.stereotype.Component;

/** Makes the next version of a party that {@link PartyTrust} admits, so that the identifiers in use stay the same. It stores nothing. */
@Component
record RegistrationFactory(PartyStore store, PartyTrust trust) {
    /** @param version the one that the change is based on. If someone else makes a change first, the result cannot be stored. */
    Registration forChange(Definition wanted, List<Published> documents, int version) {
        return next(trust.admit(wanted, documents), documents, version);
    }

    Registration atStart(Definition wanted, List<Published> documents) {
        return next(trust.admitAtStart(wanted, documents), documents, store.versionOf(wanted.name()));
    }

    private Registration next(PartyTrust.Admitted admitted, List<Published> sources, int version) {
        SamlParty party = admitted.party();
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
        live.ifPresent(
                current -> trust.requireSameIdp(current.entityIds().get(0), admitted, store.isDeclared(party.name())));

        String namespace = party.namespace();
        if (party.kind() == PartyKind.IDP) {
            namespace = namespaceOfIdp(party, live);
        } else if (party.kind() == PartyKind.SP) {
            Optional<Registration> earlier = live.or(() -> underAnotherName(party));
            definition = withIdentifier(definition, party, earlier);
            namespace = earlier.map(Registration::namespace).orElseGet(() -> newNamespaceOf(party));
        }
        var state = new PartyStore.State(
                definition.toMap(), admitted.documents(), admitted.checked().asPublished(), namespace, false);
        boolean fetched =
                !definition.urls().isEmpty() && sources.stream().noneMatch(Published.Stored.class::isInstance);
        return Registration.of(state, version + 1, fetched, trust.vocabulary());
    }

    /** An entityID keeps its namespace for good, and passes it on to the entityID that its IdP moves to. */
    private String namespaceOfIdp(SamlParty idp, Optional<Registration> live) {
        Optional<String> known = store.namespaceOf(idp.asIdp().entityId());
        String namespace = live.map(Registration::namespace).or(() -> known).orElse(idp.namespace());
        require(
                known.map(namespace::equals).orElse(true),
                idp,
                idp.asIdp().entityId()
                        + " has been registered as another IdP, whose citizens have other identifiers. Add it under a name of its own");
        return namespace;
    }

    /** A service stores the identifiers that it gets, so their kind changes only when the operator says so. */
    private static Definition withIdentifier(Definition definition, SamlParty service, Optional<Registration> earlier) {
        Optional<String> kept = earlier.isPresent()
                ? earlier.get().definition().text(Field.IDENTIFIER)
                : Optional.of(ReleasePolicy.PAIRWISE)
                        .filter(pairwise -> service.policy().release().sector() == Sector.PRIVATE);
        return kept.map(kind -> definition.withDefault(Field.IDENTIFIER, kind)).orElse(definition);
    }

    /** Another service may have begun under this entityID and moved on. The two must not share pairwise identifiers. */
    private String newNamespaceOf(SamlParty service) {
        boolean taken = store.everRegistered(PartyKind.SP)
                .anyMatch(other -> other.namespace().equals(service.namespace())
                        && !other.name().equals(service.name()));
        return taken ? service.namespace() + " " + service.name() : service.namespace();
    }

    /** Finds the same service under an earlier name, which was removed or goes in the same change. */
    private Optional<Registration> underAnotherName(SamlParty service) {
        return store.everRegistered(PartyKind.SP)
                .filter(old -> old.entityIds().contains(service.asSp().entityId()))
                .reduce(Registration::moreRecent);
    }

    private static void require(boolean holds, SamlParty party, String otherwise) {
        InvalidInput.unless(holds, "The party " + party.name() + ": " + otherwise + ".");
    }
}
