package org.ciconia.node.trust;

import java.net.URI;
import java.time.Clock;
import java.util.Collections;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.ciconia.fetch.FetchSettings;
import org.ciconia.fetch.Fetcher;
import org.ciconia.identity.crypto.Certificates;
import org.ciconia.identity.revocation.Link;
import org.ciconia.identity.revocation.Ocsp;
import org.ciconia.identity.revocation.Pointers;
import org.ciconia.identity.revocation.RevocationLists;
import org.ciconia.identity.revocation.Status;
import org.ciconia.node.trust.TrustSource.Edition;
import org.springframework.stereotype.Component;

/** The revocation lists and OCSP responders that the certificates in verified chains name. */
@Component
final class Revocations {
    /** Far more than all countries have. What is forgotten is read again from its stored copy. */
    private static final int MOST_LINKS = 2000;

    private final FetchSettings fetching;
    private final TrustCopyStore copies;
    private final Clock clock;
    private final Map<Link, List<Subscription<Status>>> byLink =
            Collections.synchronizedMap(new LinkedHashMap<>(16, 0.75f, true) {
                @Override
                protected boolean removeEldestEntry(Map.Entry<Link, List<Subscription<Status>>> eldest) {
                    return size() > MOST_LINKS;
                }
            });

    Revocations(FetchSettings fetching, TrustCopyStore copies, Clock clock) {
        this.fetching = fetching;
        this.copies = copies;
        this.clock = clock;
    }

    List<Subscription<Status>> of(Link link) {
        return byLink.computeIfAbsent(link, this::subscribe);
    }

    private List<Subscription<Status>> subscribe(Link link) {
        Pointers pointers = Pointers.of(link.certificate());
        return Stream.concat(
                        pointers.lists().stream().map(url -> list(url, link)),
                        pointers.responders().stream().map(url -> responder(url, link)))
                .map(source -> new Subscription<>(source, copies, fetching.refresh(), clock))
                .toList();
    }

    /** All of an issuer's certificates share the copy, so a new signer cannot bring back an older list. */
    private TrustSource<Status> list(URI url, Link link) {
        return new TrustSource<>(
                url,
                "list " + url + " "
                        + HexFormat.of().formatHex(link.issuer().getPublicKey().getEncoded()),
                () -> new Fetcher(fetching.network()).get(url, RevocationLists.MOST_BYTES),
                list -> edition(RevocationLists.read(list, link, clock.instant())));
    }

    private TrustSource<Status> responder(URI url, Link link) {
        return new TrustSource<>(
                url,
                "ocsp " + url + " " + Certificates.fingerprint(link.certificate()),
                () -> new Fetcher(fetching.network())
                        .post(url, "application/ocsp-request", Ocsp.request(link), Ocsp.MOST_BYTES),
                answer -> edition(Ocsp.read(answer, link, clock.instant())));
    }

    private static Edition<Status> edition(Status status) {
        return new Edition<>(status, status.issued(), status.number(), status.ends());
    }
}
