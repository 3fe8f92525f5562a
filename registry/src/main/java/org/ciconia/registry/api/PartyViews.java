package org.ciconia.registry.api;

import java.security.cert.X509Certificate;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.ciconia.identity.model.DisplayNames;
import org.ciconia.identity.party.Field;
import org.ciconia.identity.party.Party;
import org.ciconia.registry.party.Difference;
import org.ciconia.registry.party.Outcomes;
import org.ciconia.registry.party.PartyStore;
import org.ciconia.registry.party.Registration;
import org.ciconia.registry.protocol.Dossier;
import org.ciconia.saml.inspect.Report;
import org.springframework.stereotype.Component;

@Component
public record PartyViews(PartyStore store, Outcomes outcomes, Clock clock) {
    private static final Duration SOON = Duration.ofDays(30);

    public List<PartyView> all(boolean forAdmin) {
        return store.live().stream().map(party -> of(party, forAdmin)).toList();
    }

    /** Newest first. */
    public List<PartyView.Change> history(String name) {
        store.requireEver(name);
        List<PartyStore.Revision> revisions = store.history(name);
        List<PartyView.Change> changes = new ArrayList<>();
        for (PartyStore.Revision revision : revisions) {
            Registration party = revision.registration();
            int earlier = changes.size() + 1;
            changes.add(new PartyView.Change(
                    party.version(),
                    revision.at(),
                    revision.actor(),
                    revision.action(),
                    party.definition().withSecretsHidden().toMap(),
                    earlier < revisions.size()
                            ? Difference.between(revisions.get(earlier).registration(), party)
                            : Difference.sinceNothing(party)));
        }
        return changes;
    }

    /** What someone who was looking at this version has not seen. */
    public List<PartyView.Change> changesSince(String name, int version) {
        return store.requireEver(name).version() == version
                ? List.of()
                : history(name).stream()
                        .filter(change -> change.version() > version)
                        .toList();
    }

    public List<PartyView.Removed> removed() {
        return store.removed().stream()
                .map(removal -> {
                    Registration party = removal.registration();
                    return new PartyView.Removed(
                            party.name(),
                            party.definition().kind().key(),
                            displayNameOf(party),
                            party.version(),
                            removal.at(),
                            removal.actor());
                })
                .toList();
    }

    /** Those who would notice a change to this party, the busiest first. */
    public List<PartyView.Partner> partnersOf(String name) {
        store.requireEver(name);
        Map<String, String> names = store.live().stream()
                .collect(Collectors.toMap(Registration::name, one -> one.party().displayName()));
        return outcomes.partnersOf(name).entrySet().stream()
                .map(one -> new PartyView.Partner(
                        one.getKey(), names.getOrDefault(one.getKey(), one.getKey()), one.getValue()))
                .sorted(Comparator.comparingLong(PartyView.Partner::logins).reversed())
                .toList();
    }

    /** @param forAdmin a viewer does not get the hash of a client's secret, against which guesses could be tried */
    public PartyView of(Registration registration, boolean forAdmin) {
        Dossier dossier = registration.dossier();
        Party party = dossier.party();

        return new PartyView(
                party.name(),
                party.kind().key(),
                registration.enabled(),
                registration.version(),
                party.displayName(),
                party.country().code(),
                dossier.profile(),
                party.policy().highestLevel().key(),
                registration.entityIds(),
                registration.description().validUntil().orElse(null),
                dossier.certificates().stream()
                        .map(one -> key(one.getKey(), one.getValue()))
                        .toList(),
                registration.definition().withSecretsHidden().toMap(),
                dossier.mapping(),
                store.isDeclared(party.name()),
                registration.urls().isEmpty() ? null : store.lastFetch(party.name()),
                dossier.introduction().urls(),
                dossier.introduction().values(),
                registration.description().ownDocument(forAdmin).orElse(null),
                outcomes.of(party.name()));
    }

    private static String displayNameOf(Registration party) {
        return party.definition()
                .text(Field.DISPLAY_NAME)
                .map(DisplayNames::plain)
                .orElse(party.name());
    }

    private PartyView.Key key(String use, X509Certificate certificate) {
        Report.Certificate facts = Report.Certificate.of(certificate);
        return new PartyView.Key(
                use, facts, facts.notAfter().isBefore(clock.instant().plus(SOON)));
    }
}
