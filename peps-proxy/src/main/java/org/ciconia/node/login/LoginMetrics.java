package org.ciconia.node.login;

import io.micrometer.core.instrument.Timer;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.ciconia.saml.party.Party;
import org.springframework.stereotype.Component;

/** Every label is from a closed list, or the name of a party. */
@Component
final class LoginMetrics {
    private static final Duration[] BUCKETS = IntStream.of(2, 5, 10, 25, 50, 100, 250, 500, 1000, 2500, 10_000)
            .mapToObj(Duration::ofMillis)
            .toArray(Duration[]::new);

    private final PrometheusMeterRegistry registry;
    private final Map<String, Timer> steps = new ConcurrentHashMap<>();

    LoginMetrics(PrometheusMeterRegistry registry) {
        this.registry = registry;
    }

    void login(Optional<Party> responder, String outcome, String address) {
        registry.counter(
                        "ciconia.logins",
                        "country",
                        responder.map(party -> party.country().code()).orElse("none"),
                        "family",
                        address.contains(":") ? "ipv6" : "ipv4",
                        "idp",
                        responder.map(Party::name).orElse("none"),
                        "outcome",
                        outcome)
                .increment();
    }

    void step(String name, long nanos) {
        steps.computeIfAbsent(
                        name,
                        step -> Timer.builder("ciconia.step")
                                .tag("step", step)
                                .serviceLevelObjectives(BUCKETS)
                                .register(registry))
                .record(Duration.ofNanos(nanos));
    }
}
