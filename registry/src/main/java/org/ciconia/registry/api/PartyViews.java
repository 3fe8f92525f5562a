package org.ciconia.registry.api;

import java.security.cert.X509Certificate;
import java.time.Clock;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.ciconia.registry.party.Outcomes;
import org.ciconia.registry.party.OwnMetadata;
import org.ciconia.registry.party.PartyStore;
import org.ciconia.registry.party.Registration;
import org.ciconia.saml.inspect.Report;
import org.ciconia.saml.party.SamlParty;
import org.springframework.stereotype.Component;

@Component
public record PartyViews(PartyStore store, Outcomes outcomes, OwnMetadata ours, Clock clock) {
    private static final Duration SOON = Duration.ofDays(30);

    public List<PartyView> all() {
        return store.live().stream().map(this::of).toList();
    }

    public List<PartyView.Change> history(String name) {
        List<PartyStore.Revision> revisions = store.history(name);
        if (revisions.isEmpty()) {
            store.require(name);
        }
        return revisions.stream().map(PartyView.Change::new).toList();
    }

    public PartyView of(Registration registration) {
        SamlParty party = registration.party();

        return new PartyView(
                party.name(),
                party.kind().key(),
                registration.enabled(),
                registration.version(),
                party.displayName(),
                party.country().code(),
                party.profile().name(),
                party.policy().highestLevel().key(),
                registration.entityIds(),
                registration.entities().stream()
                        .flatMap(entity -> entity.validUntil().stream())
                        .min(Comparator.naturalOrder())
                        .orElse(null),
                Stream.concat(
                                keys("signing", party.signingCertificates()),
                                keys("encryption", party.encryptionCertificates()))
                        .toList(),
                registration.definition().toMap(),
                store.isDeclared(party.name()),
                registration.urls().isEmpty() ? null : store.lastFetch(party.name()),
                ours.urlsFor(party),
                outcomes.of(party.name()));
    }

    private Stream<PartyView.Key> keys(String use, Stream<X509Certificate> certificates) {
        return certificates
                .distinct()
                .map(Report.Certificate::of)
                .map(one -> new PartyView.Key(
                        use, one, one.notAfter().isBefore(clock.instant().plus(SOON))));
    }
}
