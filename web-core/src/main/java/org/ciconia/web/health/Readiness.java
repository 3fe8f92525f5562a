package org.ciconia.web.health;

import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.util.List;
import org.springframework.boot.availability.ApplicationAvailability;
import org.springframework.boot.availability.ReadinessState;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;

/** Whether this instance can sign citizens in. The admin port, the metrics and the web tier all get this one answer. */
@Controller
public final class Readiness {
    /** On the citizens' port. Apache keeps this path to itself, so only its own probe arrives here. */
    public static final String FOR_WEB_TIER = "/web-tier/ready";

    private final List<ReadinessCheck> checks;
    private final ApplicationAvailability availability;

    Readiness(List<ReadinessCheck> checks, ApplicationAvailability availability, PrometheusMeterRegistry metrics) {
        this.checks = checks;
        this.availability = availability;
        metrics.gauge("ciconia.ready", this, readiness -> readiness.reasons().isEmpty() ? 1 : 0);
    }

    /** Empty if it is ready. */
    public List<String> reasons() {
        return availability.getReadinessState() == ReadinessState.ACCEPTING_TRAFFIC
                ? checks.stream().flatMap(check -> check.whyNotReady().stream()).toList()
                : List.of("starting-or-stopping");
    }

    @GetMapping(FOR_WEB_TIER)
    ResponseEntity<Void> probe() {
        return ResponseEntity.status(reasons().isEmpty() ? HttpStatus.OK : HttpStatus.SERVICE_UNAVAILABLE)
                .build();
    }
}
