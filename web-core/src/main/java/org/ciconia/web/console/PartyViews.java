package org.ciconia.web.console;

import java.security.cert.X509Certificate;
import java.time.Clock;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.ciconia.saml.crypto.CipherSuite.EncryptionKey;
import org.ciconia.saml.inspect.Report;
import org.ciconia.saml.metadata.Entity;
import org.ciconia.saml.metadata.Entity.IdpRole;
import org.ciconia.saml.metadata.Entity.SpRole;
import org.ciconia.saml.party.SamlParty;
import org.ciconia.web.WebCore;
import org.ciconia.web.registry.Outcomes;
import org.ciconia.web.registry.OwnMetadata;
import org.ciconia.web.registry.PartyStore;
import org.ciconia.web.registry.Registration;
import org.springframework.context.annotation.Profile;
import org.springframework.stereotype.Component;

@Component
@Profile(WebCore.MANAGED)
record PartyViews(PartyStore store, Outcomes outcomes, OwnMetadata ours, Clock clock) {
    private static final Duration SOON = Duration.ofDays(30);

    List<PartyView> all() {
        Set<String> declared = store.declared().keySet();
        return store.live().stream()
                .map(registration -> of(registration, declared))
                .toList();
    }

    PartyView of(Registration registration) {
        return of(registration, store.declared().keySet());
    }

    List<PartyView.Change> history(String name) {
        List<PartyStore.Revision> revisions = store.history(name);
        if (revisions.isEmpty()) {
            store.require(name);
        }
        return revisions.stream()
                .map(one -> new PartyView.Change(
                        one.registration().version(),
                        one.at(),
                        one.actor(),
                        one.action(),
                        one.registration().definition().toMap()))
                .toList();
    }

    private PartyView of(Registration registration, Set<String> declared) {
        SamlParty party = registration.party();
        List<Entity> entities = registration.entities();
        Stream<X509Certificate> signing = Stream.concat(
                        Stream.ofNullable(party.idp()).map(IdpRole::signing),
                        Stream.ofNullable(party.sp()).map(SpRole::signing))
                .flatMap(List::stream);
        Stream<X509Certificate> encryption = Stream.ofNullable(party.sp())
                .flatMap(role -> role.encryption().stream())
                .map(EncryptionKey::certificate);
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
                entities.stream()
                        .flatMap(entity -> entity.validUntil().stream())
                        .min(Comparator.naturalOrder())
                        .orElse(null),
                Stream.concat(keys("signing", signing), keys("encryption", encryption))
                        .toList(),
                registration.definition().toMap(),
                declared.contains(party.name()),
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
