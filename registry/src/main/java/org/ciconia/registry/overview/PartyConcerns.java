package org.ciconia.registry.overview;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.registry.overview.Concern.Urgency;
import org.ciconia.registry.party.PartyStore;
import org.ciconia.registry.party.Registration;
import org.ciconia.registry.party.Registry;
import org.ciconia.saml.trust.Verdict;
import org.ciconia.wallet.party.WalletScheme;
import org.springframework.stereotype.Component;

/** What is wrong with the metadata of the enabled parties, and with this instance's trust in them. */
@Component
record PartyConcerns(PartyStore store, Registry registry, Clock clock) implements Concern.Source {
    private static final Duration NOTICE_BY_HAND = Duration.ofDays(7);

    /** Fetched documents often last only a day, and are renewed long before this. */
    private static final Duration NOTICE_WHEN_FETCHED = Duration.ofHours(6);

    @Override
    public List<Concern> concerns() {
        return store.live().stream()
                .filter(Registration::enabled)
                .flatMap(party -> Stream.of(
                                trust(party).stream(),
                                metadata(party).stream(),
                                signature(party).stream(),
                                refresh(party).stream(),
                                certificate(party).stream())
                        .flatMap(found -> found))
                .toList();
    }

    private List<Concern> trust(Registration party) {
        String name = party.name();
        Verdict verdict = registry.verdicts().get(name);
        if (verdict == null) {
            return registry.parties().findNamed(name).isPresent()
                    ? List.of()
                    : List.of(new Concern(
                            Urgency.NOW,
                            name,
                            "not-served",
                            "It is enabled, but this instance does not serve it.",
                            "If it was enabled a moment ago, reload. Otherwise the log of the last start says why."));
        }
        Refusal refusal = verdict.refusal();
        if (refusal != null) {
            return List.of(new Concern(
                    Urgency.NOW,
                    name,
                    refusal.error().code(),
                    "It is not trusted, so its logins are refused. " + refusal.sentence()));
        }
        List<Concern> found = new ArrayList<>();
        verdict.failures()
                .forEach(failure -> found.add(new Concern(Urgency.SOON, name, "trust-unreachable", failure + ".")));
        Optional.ofNullable(verdict.until())
                .filter(end -> isWithin(NOTICE_WHEN_FETCHED, end))
                .ifPresent(end -> found.add(new Concern(
                        Urgency.SOON,
                        name,
                        "trust-ends-soon",
                        "A list that our trust in it rests on" + Dates.expiry(end, clock.instant()),
                        "Get a newer list from its publisher. The peer is refused once this one ends.")));
        return found;
    }

    private Optional<Concern> metadata(Registration party) {
        boolean fetched = !party.urls().isEmpty();
        return party.party()
                .validUntil()
                .filter(end -> isWithin(fetched ? NOTICE_WHEN_FETCHED : NOTICE_BY_HAND, end))
                .map(end -> {
                    Urgency urgency = Urgency.of(end, clock.instant());
                    String code = urgency == Urgency.NOW ? "metadata-expired" : "metadata-expires-soon";
                    String message = "Its metadata" + Dates.expiry(end, clock.instant());
                    return fetched
                            ? new Concern(
                                    urgency,
                                    party.name(),
                                    code,
                                    message,
                                    "Ask the party to publish current metadata at its URL.")
                            : new Concern(urgency, party.name(), code, message);
                });
    }

    /** Without a pinned signer this stops no login, but someone may have altered the document. */
    private static Optional<Concern> signature(Registration party) {
        return Stream.ofNullable(party.asPublished())
                .flatMap(List::stream)
                .flatMap(List::stream)
                .filter(found -> found.code().equals("metadata-signature-invalid"))
                .findFirst()
                .map(found -> new Concern(Urgency.SOON, party.name(), found.code(), found.message()));
    }

    private Optional<Concern> refresh(Registration party) {
        if (party.urls().isEmpty()) {
            return Optional.empty();
        }
        return Optional.ofNullable(store.lastFetch(party.name()).error())
                .map(error -> new Concern(
                        Urgency.SOON,
                        party.name(),
                        "refresh-failed",
                        "Its metadata could not be renewed, so the last good copy stays. " + error,
                        "Check its URL, and what is published there."));
    }

    /** {@link WalletConcerns} says more about a scheme's anchors. */
    private Optional<Concern> certificate(Registration party) {
        if (party.party() instanceof WalletScheme) {
            return Optional.empty();
        }
        return party.party()
                .certificates()
                .map(certificate -> certificate.getNotAfter().toInstant())
                .min(Comparator.naturalOrder())
                .filter(end -> isWithin(Dates.CERTIFICATE_NOTICE, end))
                .map(end -> new Concern(
                        Urgency.of(end, clock.instant()),
                        party.name(),
                        end.isBefore(clock.instant()) ? "certificate-expired" : "certificate-expires-soon",
                        "One of its certificates" + Dates.expiry(end, clock.instant())));
    }

    private boolean isWithin(Duration notice, Instant end) {
        return end.isBefore(clock.instant().plus(notice));
    }
}
