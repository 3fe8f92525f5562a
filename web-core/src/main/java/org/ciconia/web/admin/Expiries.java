package org.ciconia.web.admin;

import java.security.cert.X509Certificate;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.ciconia.identity.crypto.Keys;
import org.ciconia.identity.party.Parties;
import org.ciconia.identity.party.Party;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Metrics for when each party's metadata and first certificate expire, and our own first certificate. */
@Configuration(proxyBeanMethods = false)
class Expiries {
    /** No party can have this name. */
    private static final String OURSELVES = "(own)";

    @Bean
    PartyGauge certificateExpiry(Supplier<Parties> parties, Optional<Keys> keys) {
        return new PartyGauge("ciconia.certificate.expiry.timestamp.seconds", () -> {
            Map<String, Long> ends = new HashMap<>();
            BiConsumer<String, X509Certificate> note = (name, certificate) ->
                    ends.merge(name, certificate.getNotAfter().toInstant().getEpochSecond(), Math::min);
            keys.ifPresent(ours -> ours.current().all().forEach(key -> note.accept(OURSELVES, key.certificate())));
            parties.get().all().forEach(party -> party.certificates().forEach(one -> note.accept(party.name(), one)));
            return ends;
        });
    }

    @Bean
    PartyGauge metadataExpiry(Supplier<Parties> parties) {
        return new PartyGauge("ciconia.metadata.expiry.timestamp.seconds", () -> {
            Map<String, Long> ends = new HashMap<>();
            for (Party party : parties.get().all()) {
                party.validUntil().ifPresent(end -> ends.put(party.name(), end.getEpochSecond()));
            }
            return ends;
        });
    }
}
