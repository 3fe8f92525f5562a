package org.ciconia.web.admin;

import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.ciconia.identity.crypto.Keys;
import org.ciconia.saml.crypto.CipherSuite.EncryptionKey;
import org.ciconia.saml.metadata.Entity.IdpRole;
import org.ciconia.saml.metadata.Entity.SpRole;
import org.ciconia.saml.party.SamlParty;
import org.ciconia.web.registry.Registry;
import org.ciconia.web.registry.Verdict;
import org.springframework.stereotype.Component;

/** When each party's metadata and first certificate run out, our own certificates, and our trust in peers, as metrics. */
@Component
final class Expiries {
    /** No party can have this name. */
    private static final String OURSELVES = "(own)";

    private final Registry registry;
    private final Optional<Keys> keys;
    private final MultiGauge certificates;
    private final MultiGauge metadata;
    private final MultiGauge trusted;
    private final MultiGauge trustEnds;
    private final MultiGauge trustFailures;

    Expiries(Registry registry, Optional<Keys> keys, PrometheusMeterRegistry metrics) {
        this.registry = registry;
        this.keys = keys;
        this.certificates = MultiGauge.builder("ciconia.certificate.expiry.timestamp.seconds")
                .register(metrics);
        this.metadata =
                MultiGauge.builder("ciconia.metadata.expiry.timestamp.seconds").register(metrics);
        this.trusted = MultiGauge.builder("ciconia.peer.trusted").register(metrics);
        this.trustEnds =
                MultiGauge.builder("ciconia.trust.expiry.timestamp.seconds").register(metrics);
        this.trustFailures = MultiGauge.builder("ciconia.trust.sources.failing").register(metrics);
    }

    synchronized void measure() {
        Map<String, Long> certificateEnds = new HashMap<>();
        Map<String, Long> metadataEnds = new HashMap<>();
        BiConsumer<String, X509Certificate> note = (name, certificate) -> certificateEnds.merge(
                name, certificate.getNotAfter().toInstant().getEpochSecond(), Math::min);
        keys.stream().flatMap(ours -> ours.current().all()).forEach(key -> note.accept(OURSELVES, key.certificate()));
        for (SamlParty party :
                registry.parties().all().stream().map(SamlParty::of).toList()) {
            Stream.ofNullable(party.idp())
                    .flatMap(role -> role.signing().stream())
                    .forEach(certificate -> note.accept(party.name(), certificate));
            Stream.ofNullable(party.sp())
                    .flatMap(role -> Stream.concat(
                            role.signing().stream(), role.encryption().stream().map(EncryptionKey::certificate)))
                    .forEach(certificate -> note.accept(party.name(), certificate));
            Stream.concat(
                            Optional.ofNullable(party.idp()).map(IdpRole::validUntil).stream(),
                            Optional.ofNullable(party.sp()).map(SpRole::validUntil).stream())
                    .forEach(end -> metadataEnds.merge(party.name(), end.getEpochSecond(), Math::min));
        }
        set(certificates, certificateEnds);
        set(metadata, metadataEnds);
        setByVerdict(trusted, verdict -> Optional.of(verdict.refusal() == null ? 1L : 0L));
        setByVerdict(trustEnds, verdict -> Optional.ofNullable(verdict.until()).map(Instant::getEpochSecond));
        setByVerdict(
                trustFailures, verdict -> Optional.of((long) verdict.failures().size()));
    }

    private void setByVerdict(MultiGauge gauge, Function<Verdict, Optional<Long>> value) {
        Map<String, Long> byParty = new HashMap<>();
        registry.verdicts()
                .forEach((name, verdict) -> value.apply(verdict).ifPresent(found -> byParty.put(name, found)));
        set(gauge, byParty);
    }

    private static void set(MultiGauge gauge, Map<String, Long> byParty) {
        List<MultiGauge.Row<?>> rows = new ArrayList<>();
        byParty.forEach((party, end) -> rows.add(MultiGauge.Row.of(Tags.of("party", party), end)));
        gauge.register(rows, true);
    }
}
