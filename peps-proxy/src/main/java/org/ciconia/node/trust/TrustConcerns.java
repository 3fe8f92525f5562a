package org.ciconia.node.trust;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.ciconia.identity.model.Country;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.registry.overview.Concern;
import org.ciconia.registry.overview.Concern.Urgency;
import org.ciconia.registry.overview.Dates;
import org.ciconia.registry.party.Registry;
import org.ciconia.saml.metadata.ServiceList;
import org.springframework.stereotype.Component;

/** What is wrong with the anchors and lists that the operator has named, before any peer loses trust over it. */
@Component
record TrustConcerns(TrustStore store, Registry registry, Clock clock) implements Concern.Source {
    private static final Duration LIST_NOTICE = Duration.ofHours(6);

    /** The operator has to replace a file by hand. */
    private static final Duration FILE_NOTICE = Duration.ofDays(7);

    @Override
    public List<Concern> concerns() {
        List<Concern> found = new ArrayList<>(serviceList());
        registry.verdicts().forEach((peer, verdict) -> {
            if (verdict.refusal() == null) {
                anchor(peer, verdict.country()).ifPresent(found::add);
            }
        });
        store.unusableFiles()
                .forEach(trouble -> found.add(new Concern(
                        Urgency.SOON,
                        "",
                        "trust-file-unusable",
                        trouble,
                        "Replace the file. Until then, any last good content stays, but a restart loses it.")));
        return found;
    }

    List<Concern> serviceList() {
        Instant now = clock.instant();
        List<Concern> found = new ArrayList<>();
        try {
            Optional<Subscription<ServiceList>> fetched = store.fetchedServiceList();
            fetched.flatMap(Subscription::failure)
                    .ifPresent(failure -> found.add(new Concern(
                            Urgency.SOON,
                            "",
                            "trust-unreachable",
                            "The service list could not be renewed. " + failure + ".")));
            store.serviceList()
                    .map(ServiceList::nextUpdate)
                    .filter(end -> end.isBefore(now.plus(fetched.isPresent() ? LIST_NOTICE : FILE_NOTICE)))
                    .ifPresent(end -> found.add(new Concern(
                            Urgency.of(end, now),
                            "",
                            "service-list-ends",
                            "The service list" + Dates.expiry(end, now),
                            "Get a newer list from its publisher. An expired list vouches for no peer.")));
        } catch (Refusal refusal) {
            found.add(new Concern(
                    Urgency.NOW, "", refusal.error().code(), "The service list cannot be used. " + refusal.sentence()));
        }
        return found;
    }

    /** An older anchor may end without harm once a newer one is installed. */
    Optional<Concern> anchor(String peer, Country country) {
        Instant now = clock.instant();
        return store.anchorsOf(country).stream()
                .map(anchor -> anchor.getNotAfter().toInstant())
                .max(Comparator.naturalOrder())
                .filter(end -> end.isBefore(now.plus(Dates.CERTIFICATE_NOTICE)))
                .map(end -> new Concern(
                        Urgency.SOON,
                        peer,
                        "anchor-ends",
                        "Our newest trust anchor for " + country + Dates.expiry(end, now),
                        "Get that country's next anchor, and install it beside this one."));
    }
}
