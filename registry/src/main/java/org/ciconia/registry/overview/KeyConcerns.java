package org.ciconia.registry.overview;

import java.time.Clock;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.identity.crypto.KeyRing;
import org.ciconia.identity.crypto.Keys;
import org.springframework.stereotype.Component;

/** Which of the server's own published keys are about to expire. A key ends with the first certificate in its chain that does. */
@Component
record KeyConcerns(Optional<Keys> keys, Clock clock) implements Concern.Source {
    @Override
    public List<Concern> concerns() {
        return keys.map(Keys::current).stream().flatMap(this::of).toList();
    }

    private Stream<Concern> of(KeyRing ring) {
        return Stream.of(
                        of("signing", ring.signing().stream()),
                        of("encryption", ring.encryption().stream()),
                        of("metadata", Stream.ofNullable(ring.metadata())))
                .flatMap(Optional::stream);
    }

    private Optional<Concern> of(String purpose, Stream<Credential> some) {
        Instant now = clock.instant();
        return some.flatMap(Credential::andTwin)
                .flatMap(key -> key.chain().stream())
                .map(certificate -> certificate.getNotAfter().toInstant())
                .min(Comparator.naturalOrder())
                .filter(end -> end.isBefore(now.plus(Dates.CERTIFICATE_NOTICE)))
                .map(end -> new Concern(
                        Concern.Urgency.of(end, now),
                        "",
                        "own-key",
                        "A certificate of our " + purpose + " key" + Dates.expiry(end, now),
                        "Roll the key over, as docs/keys.md describes. 'ciconia keys list' shows each key."));
    }
}
