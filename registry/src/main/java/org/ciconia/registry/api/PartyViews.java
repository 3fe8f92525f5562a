package org.ciconia.registry.api;

import java.security.cert.X509Certificate;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ciconia.identity.mapping.AttributeRule;
import org.ciconia.identity.mapping.LevelRule;
import org.ciconia.identity.model.Attribute;
import org.ciconia.identity.model.DisplayNames;
import org.ciconia.registry.party.Difference;
import org.ciconia.registry.party.Outcomes;
import org.ciconia.registry.party.OwnMetadata;
import org.ciconia.registry.party.PartyStore;
import org.ciconia.registry.party.Registration;
import org.ciconia.saml.inspect.Report;
import org.ciconia.saml.party.Field;
import org.ciconia.saml.party.SamlParty;
import org.ciconia.saml.profile.PlainProfile;
import org.springframework.stereotype.Component;

@Component
public record PartyViews(PartyStore store, Outcomes outcomes, OwnMetadata ours, Clock clock) {
    private static final Duration SOON = Duration.ofDays(30);

    public List<PartyView> all() {
        return store.live().stream().map(this::of).toList();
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
                    party.definition().toMap(),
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
        Map<String, String> names =
                store.live().stream().collect(Collectors.toMap(Registration::name, PartyViews::displayNameOf));
        return outcomes.partnersOf(name).entrySet().stream()
                .map(one -> new PartyView.Partner(
                        one.getKey(), names.getOrDefault(one.getKey(), one.getKey()), one.getValue()))
                .sorted(Comparator.comparingLong(PartyView.Partner::logins).reversed())
                .toList();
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
                mappingOf(party),
                store.isDeclared(party.name()),
                registration.urls().isEmpty() ? null : store.lastFetch(party.name()),
                ours.urlsFor(party),
                outcomes.of(party.name()));
    }

    private static String displayNameOf(Registration party) {
        return party.definition()
                .text(Field.DISPLAY_NAME)
                .map(DisplayNames::plain)
                .orElse(party.name());
    }

    private static List<PartyView.Mapped> mappingOf(SamlParty party) {
        if (!(party.profile() instanceof PlainProfile plain)) {
            return List.of();
        }
        List<PartyView.Mapped> mapped = new ArrayList<>();
        if (party.isNationalIdp()) {
            mapped.add(new PartyView.Mapped(
                    "subject", plain.mapping().subjectAttribute().orElse("NameID"), Attribute.IDENTIFIER.key()));
        }
        for (AttributeRule rule : plain.mapping().rules()) {
            String form = rule.form() == null ? "" : ":" + rule.form();
            mapped.add(new PartyView.Mapped(
                    "attribute", rule.name(), rule.attribute().key() + form));
        }
        for (LevelRule context : plain.mapping().contexts()) {
            mapped.add(
                    new PartyView.Mapped("level", context.uri(), context.level().key()));
        }
        return mapped;
    }

    private Stream<PartyView.Key> keys(String use, Stream<X509Certificate> certificates) {
        return certificates
                .distinct()
                .map(Report.Certificate::of)
                .map(one -> new PartyView.Key(
                        use, one, one.notAfter().isBefore(clock.instant().plus(SOON))));
    }
}
