package org.ciconia.web.registry;

import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.ciconia.identity.model.DisplayNames;
import org.ciconia.identity.model.LoginRequest.Sector;
import org.ciconia.identity.model.WebUrls;
import org.ciconia.identity.party.PartyKind;
import org.ciconia.identity.party.Policy.ReleasePolicy;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Finding;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.saml.aggregate.Published;
import org.ciconia.saml.inspect.PartyCheck;
import org.ciconia.saml.metadata.Entity;
import org.ciconia.saml.metadata.MetadataReader;
import org.ciconia.saml.party.Definition;
import org.ciconia.saml.party.Field;
import org.ciconia.saml.party.SamlParty;
import org.ciconia.saml.party.Terms;
import org.ciconia.web.settings.ServerSettings;
import org.ciconia.web.settings.Settings;
import org.springframework.stereotype.Component;

/** Makes the next version of a party out of what was asked for, or says why it cannot be. It stores nothing. */
@Component
record Intake(PartyStore store, RegistrySettings settings, ServerSettings server, List<PartyRule> rules, Clock clock) {

    /** With documents as the party published them. */
    Registration published(Definition wanted, List<Published> documents) {
        return naming(
                wanted,
                () -> trusted(
                        admit(wanted, PartyCheck.ofRead(wanted, documents, store.vocabulary(), clock), Set.of())));
    }

    /** With documents that were stored before. */
    Registration picked(Definition wanted, List<byte[]> documents) {
        return naming(
                wanted,
                () -> trusted(
                        admit(wanted, PartyCheck.ofPicked(wanted, documents, store.vocabulary(), clock), Set.of())));
    }

    /** One party's lapse must not keep the server from serving the others. Its own logins are refused by name. */
    Registration atStart(Definition wanted, Supplier<PartyCheck.Result> check) {
        return naming(wanted, () -> admit(wanted, check.get(), Set.of(ErrorCode.METADATA_EXPIRED.code())));
    }

    Verdicts verdicts() {
        return new Verdicts(rules);
    }

    private Registration trusted(Registration next) {
        verdicts().afterFetching(next.party(), next.documents()).ifPresent(Verdict::require);
        return next;
    }

    private Registration admit(Definition wanted, PartyCheck.Result checked, Set<String> tolerated) {
        if (Finding.anyError(checked.findings().stream()
                .filter(finding -> !tolerated.contains(finding.code()))
                .toList())) {
            throw new Rejection(wanted.name(), checked.findings());
        }
        List<Entity> entities = PartyCheck.entitiesIn(checked.documents());
        Definition definition = withCountry(wanted, entities)
                .with(
                        Field.METADATA,
                        wanted.list(Field.METADATA).stream()
                                .filter(WebUrls::looksLikeOne)
                                .toList())
                .withDefault(Field.ENABLED, "false");
        SamlParty party = checkRules(definition, checked.documents());
        Settings.check(
                !definition.flag(Field.ENABLED)
                        || party.idp() == null
                        || !party.asIdp().test()
                        || server.demo()
                        || settings.allowTestIdps(),
                "it is a test IdP, where anyone can be anyone. To enable it, set ciconia.allow-test-idps");
        Optional<Registration> before = store.latest(party.name());
        Optional<Registration> live = before.filter(found -> !found.removed());
        Settings.check(
                live.map(found -> found.definition().kind() == party.kind()).orElse(true),
                "its kind cannot change. Remove it first");
        Settings.check(
                definition.list(Field.DISPLAY_NAME).stream()
                        .allMatch(name -> DisplayNames.isPlain(name)
                                || live.filter(current -> current.definition()
                                                .list(Field.DISPLAY_NAME)
                                                .contains(name))
                                        .isPresent()),
                "display-name must have no control characters");
        live.ifPresent(current -> requireSameIdp(current, party, definition));
        int version = before.map(Registration::version).orElse(0) + 1;
        if (party.kind() == PartyKind.SP) {
            Optional<Registration> earlier = live.or(() -> underAnotherName(party));
            return new Registration(
                    withIdentifier(definition, party, earlier),
                    checked.documents(),
                    earlier.map(Registration::namespace).orElseGet(() -> newNamespaceOf(party)),
                    version,
                    false,
                    store.vocabulary());
        }
        return new Registration(
                definition, checked.documents(), namespaceOf(party, live), version, false, store.vocabulary());
    }

    /** A service stores the identifiers that it gets, so they change only when the operator says so. */
    private static Definition withIdentifier(Definition definition, SamlParty service, Optional<Registration> earlier) {
        Optional<String> kept = earlier.isPresent()
                ? earlier.get().definition().text(Field.IDENTIFIER)
                : Optional.of(ReleasePolicy.PAIRWISE)
                        .filter(pairwise -> service.policy().release().sector() == Sector.PRIVATE);
        return kept.map(kind -> definition.withDefault(Field.IDENTIFIER, kind)).orElse(definition);
    }

    /** Another service may have begun under this entityID and moved on. The two must not share pairwise identifiers. */
    private String newNamespaceOf(SamlParty service) {
        return store.everRegistered(PartyKind.SP)
                        .anyMatch(other -> other.namespace().equals(service.namespace())
                                && !other.name().equals(service.name()))
                ? service.namespace() + " " + service.name()
                : service.namespace();
    }

    /** It may have been removed, or be about to go in the same change that adds it under this name. */
    private Optional<Registration> underAnotherName(SamlParty service) {
        return store.everRegistered(PartyKind.SP)
                .filter(old -> old.entityIds().contains(service.asSp().entityId()))
                .reduce(Registration::moreRecent);
    }

    /** With the wrong file, a stranger would speak for this IdP's citizens. The demo's own IdPs move with its ports. */
    private void requireSameIdp(Registration current, SamlParty next, Definition definition) {
        String before = current.entityIds().get(0);
        Settings.check(
                next.kind() != PartyKind.IDP
                        || next.asIdp().entityId().equals(before)
                        || definition.list(Field.MOVED_FROM).contains(before)
                        || (server.demo() && store.declared().containsKey(next.name())),
                "this metadata is of another entity. If the same IdP has moved, confirm it with moved-from " + before
                        + ". Otherwise add it under a name of its own");
    }

    /** What the server's own rules say against metadata that is sound in itself. */
    List<Finding> objections(Definition wanted, List<byte[]> documents, boolean offline) {
        try {
            SamlParty party = checkRules(
                    withCountry(wanted.withDefault(Field.NAME, "unnamed"), PartyCheck.entitiesIn(documents)),
                    documents);
            return verdicts().findings(party, documents, offline);
        } catch (Refusal refusal) {
            return List.of(Finding.error(refusal.error().code(), refusal.sentence()));
        } catch (IllegalArgumentException e) {
            return List.of(Finding.error("settings-refused", e.getMessage() + "."));
        }
    }

    private SamlParty checkRules(Definition definition, List<byte[]> documents) {
        SamlParty party =
                Terms.of(definition, store.vocabulary()).party(definition, PartyCheck.entitiesIn(documents), null);
        boolean fetched = definition.list(Field.METADATA).stream().anyMatch(WebUrls::looksLikeOne);
        for (PartyRule rule : rules) {
            rule.check(party);
            documents.forEach(document -> rule.checkMetadata(party, new MetadataReader(document), fetched));
        }
        return party;
    }

    private Definition withCountry(Definition wanted, List<Entity> entities) {
        Optional<String> country = wanted.kind() == PartyKind.PEER
                ? entities.stream()
                        .flatMap(entity -> entity.nodeCountry().stream())
                        .findFirst()
                : Optional.of(settings.country());
        return country.map(code -> wanted.withDefault(Field.COUNTRY, code)).orElse(wanted);
    }

    /** An entityID keeps its namespace for good, and passes it on to the one that its IdP moves to. */
    private String namespaceOf(SamlParty party, Optional<Registration> live) {
        if (party.kind() != PartyKind.IDP) {
            return party.namespace();
        }
        Optional<String> known = store.namespaceOf(party.asIdp().entityId());
        String namespace = live.map(Registration::namespace).or(() -> known).orElse(party.namespace());
        Settings.check(
                known.map(namespace::equals).orElse(true),
                party.asIdp().entityId()
                        + " has been registered as another IdP, whose citizens have other identifiers. Add it under a name of its own");
        return namespace;
    }

    private static Registration naming(Definition wanted, Supplier<Registration> admitting) {
        String name = wanted.name();
        try {
            return admitting.get();
        } catch (Refusal refusal) {
            throw new Rejection(name, List.of(Finding.error(refusal.error().code(), refusal.sentence())));
        } catch (IllegalArgumentException e) {
            String message = String.valueOf(e.getMessage());
            throw Rejection.invalid((message.startsWith("The ") ? "" : "The party " + name + ": ") + message + ".");
        }
    }
}
