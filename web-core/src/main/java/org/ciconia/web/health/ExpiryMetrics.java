package org.ciconia.web.health;

import java.security.cert.X509Certificate;
import java.util.Optional;
import java.util.function.Supplier;
import org.ciconia.identity.crypto.Keys;
import org.ciconia.identity.keys.AccessCertificates;
import org.ciconia.identity.party.Parties;
import org.ciconia.identity.party.Party;
import org.springframework.stereotype.Component;

/** When each party's metadata and first certificate expire, our own first certificate, and our access certificate. */
@Component
record ExpiryMetrics(Supplier<Parties> parties, Optional<Keys> keys) implements PartyMetrics {
    private static final String CERTIFICATE = "ciconia.certificate.expiry.timestamp.seconds";
    private static final String METADATA = "ciconia.metadata.expiry.timestamp.seconds";

    @Override
    public void measure(Gauges gauges) {
        // No party can have the name "(own)" or "(access)".
        keys.stream()
                .flatMap(ours -> ours.current().all())
                .forEach(key -> gauges.set(CERTIFICATE, "(own)", endOf(key.certificate())));
        keys.map(ours -> ours.current().access())
                .ifPresent(key -> gauges.set(
                        CERTIFICATE, "(access)", AccessCertificates.endOf(key).getEpochSecond()));
        for (Party party : parties.get().all()) {
            party.certificates().forEach(certificate -> gauges.set(CERTIFICATE, party.name(), endOf(certificate)));
            party.validUntil().ifPresent(end -> gauges.set(METADATA, party.name(), end.getEpochSecond()));
        }
    }

    private static long endOf(X509Certificate certificate) {
        return certificate.getNotAfter().toInstant().getEpochSecond();
    }
}
