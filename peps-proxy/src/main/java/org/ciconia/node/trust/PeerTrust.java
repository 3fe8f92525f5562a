package org.ciconia.node.trust;

import java.security.cert.X509CRL;
import java.security.cert.X509Certificate;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.ciconia.identity.crypto.Certificates;
import org.ciconia.identity.model.Country;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.identity.revocation.Link;
import org.ciconia.identity.revocation.RevocationLists;
import org.ciconia.identity.revocation.Status;
import org.ciconia.saml.crypto.XmlSignatures;
import org.ciconia.saml.metadata.CountryTrust;
import org.ciconia.saml.metadata.MetadataReader;
import org.ciconia.saml.metadata.ServiceList;
import org.ciconia.saml.trust.Verdict;
import org.ciconia.saml.xml.Xml;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Checks that the signers of a peer's metadata chain to an anchor and are not revoked. Only URLs in such a chain are ever fetched. */
@Component
final class PeerTrust {
    private final TrustStore store;
    private final Revocations revocations;
    private final Clock clock;
    /** The signers of each document. It is judged every second, and must be parsed only once. */
    private final Map<byte[], List<X509Certificate>> signatures = Collections.synchronizedMap(new WeakHashMap<>());

    /** @param pkcs1 whether its certificates may be signed with RSA PKCS#1 */
    record Peer(Country country, boolean pkcs1, List<byte[]> documents) {}

    /** @param listed the service list, if an anchor comes from there alone */
    private record Chains(List<Link> links, @Nullable ServiceList listed) {}

    PeerTrust(TrustStore store, Revocations revocations, Clock clock) {
        this.store = store;
        this.revocations = revocations;
        this.clock = clock;
    }

    Verdict judge(Peer peer) {
        List<String> failures = new ArrayList<>();
        List<Instant> ends = new ArrayList<>();
        boolean anchored = false;
        try {
            Chains chains = chainsOf(peer);
            anchored = true;
            if (chains.listed() != null) {
                Optional.ofNullable(chains.listed().nextUpdate()).ifPresent(ends::add);
                store.fetchedServiceList().flatMap(Subscription::failure).ifPresent(failures::add);
            }
            for (Link link : chains.links()) {
                requireUnrevoked(link, peer.country(), failures).ifPresent(ends::add);
            }
            return new Verdict(
                    peer.country(),
                    null,
                    true,
                    ends.stream().min(Comparator.naturalOrder()).orElse(null),
                    failures);
        } catch (Refusal refusal) {
            return new Verdict(peer.country(), refusal, anchored, null, failures);
        } catch (InvalidInput e) {
            Refusal malformed = new Refusal(ErrorCode.METADATA_NOT_TRUSTED, "well-formed certificates", e.getMessage());
            return new Verdict(peer.country(), malformed, anchored, null, failures);
        } catch (RuntimeException e) {
            // A fault of ours must neither leave this peer trusted nor keep the others from being judged.
            return new Verdict(peer.country(), Refusal.of(e), anchored, null, failures);
        }
    }

    void renew(Peer peer) {
        serviceList().ifPresent(Subscription::renewIfDue);
        subscriptionsOf(peer).forEach(Subscription::renewIfDue);
    }

    void fetch(Peer peer) {
        serviceList().ifPresent(list -> list.renew().join());
        subscriptionsOf(peer).stream().map(Subscription::renew).toList().forEach(CompletableFuture::join);
    }

    private Optional<Instant> requireUnrevoked(Link link, Country country, List<String> failures) {
        List<Status> statuses = new ArrayList<>();
        List<String> troubles = new ArrayList<>();
        for (Subscription<Status> source : revocations.of(link)) {
            source.latest().ifPresent(statuses::add);
            source.failure().filter(failure -> !link.anchor()).ifPresent(troubles::add);
        }
        failures.addAll(troubles);
        for (X509CRL list : store.revocationListsOf(country)) {
            try {
                if (list.getIssuerX500Principal().equals(link.issuer().getSubjectX500Principal())) {
                    statuses.add(RevocationLists.read(list, link, clock.instant()));
                }
            } catch (InvalidInput e) {
                troubles.add("Cannot use a list in ciconia.trust: " + e.getMessage());
            }
        }
        return link.requireUnrevoked(
                statuses, troubles.isEmpty() ? "" : ". " + String.join(". ", troubles), clock.instant());
    }

    /** The operator's own anchors go first, and stand whatever becomes of the service list. */
    private Chains chainsOf(Peer peer) {
        List<X509Certificate> own = store.anchorsOf(peer.country());
        try {
            return new Chains(linksTo(own, peer), null);
        } catch (Refusal refusal) {
            Optional<ServiceList> list = store.serviceList();
            if (list.isEmpty()) {
                throw store.fetchedServiceList()
                        .map(missing -> new Refusal(
                                ErrorCode.METADATA_NOT_TRUSTED,
                                refusal.expected() + ", or the service list",
                                "neither. " + missing.failure().orElse("It is being fetched")))
                        .orElse(refusal);
            }
            List<X509Certificate> all = Stream.concat(
                            own.stream(), list.get().anchorsOf(peer.country(), clock.instant()).stream())
                    .toList();
            return new Chains(linksTo(all, peer), list.get());
        }
    }

    private List<Link> linksTo(List<X509Certificate> anchors, Peer peer) {
        List<Link> links = new ArrayList<>();
        for (byte[] document : peer.documents()) {
            List<X509Certificate> offered = signatures.computeIfAbsent(document, PeerTrust::signersOf);
            if (offered.isEmpty()) {
                continue;
            }
            if (anchors.isEmpty()) {
                throw new Refusal(
                        ErrorCode.METADATA_NOT_TRUSTED,
                        "an anchor certificate for " + peer.country() + " in ciconia.trust",
                        null);
            }
            links.addAll(Link.along(
                    new CountryTrust(anchors, peer.pkcs1()).chainOf(offered, clock.instant()),
                    Certificates.leafOf(offered).orElseThrow(),
                    Stream.concat(anchors.stream(), offered.stream()).toList()));
        }
        return links.stream().distinct().toList();
    }

    /** Empty for an unsigned document, which {@link EidasPeerRule} admits only with allow-unsigned-metadata. */
    private static List<X509Certificate> signersOf(byte[] document) {
        Xml root = new MetadataReader(document).root();
        return XmlSignatures.isSigned(root) ? CountryTrust.signersOf(root) : List.of();
    }

    // The next two methods ignore failures, because judge() meets the same ones and reports them.

    private Optional<Subscription<ServiceList>> serviceList() {
        try {
            return store.fetchedServiceList();
        } catch (Refusal e) {
            return Optional.empty();
        }
    }

    private List<Subscription<Status>> subscriptionsOf(Peer peer) {
        try {
            return chainsOf(peer).links().stream()
                    .flatMap(link -> revocations.of(link).stream())
                    .toList();
        } catch (RuntimeException e) {
            return List.of();
        }
    }
}
