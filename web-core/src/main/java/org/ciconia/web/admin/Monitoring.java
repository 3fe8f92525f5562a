package org.ciconia.web.admin;

import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.ciconia.web.health.Readiness;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;

@Controller
@AdminRoutes
final class Monitoring {
    private final Readiness readiness;
    private final PrometheusMeterRegistry metrics;
    private final Map<PartyGauge, MultiGauge> gauges = new HashMap<>();

    Monitoring(Readiness readiness, List<PartyGauge> byParty, PrometheusMeterRegistry metrics) {
        this.readiness = readiness;
        this.metrics = metrics;
        byParty.forEach(
                gauge -> gauges.put(gauge, MultiGauge.builder(gauge.name()).register(metrics)));
    }

    /** Restarting this process would not mend a database that is down. */
    @GetMapping("/health/live")
    ResponseEntity<Map<String, Object>> live() {
        return answer(List.of());
    }

    @GetMapping({"/health", "/health/ready"})
    ResponseEntity<Map<String, Object>> ready() {
        return answer(readiness.reasons());
    }

    @GetMapping("/metrics")
    synchronized ResponseEntity<String> scrape() {
        gauges.forEach((source, gauge) -> {
            List<MultiGauge.Row<?>> rows = new ArrayList<>();
            source.values()
                    .get()
                    .forEach((party, value) -> rows.add(MultiGauge.Row.of(Tags.of("party", party), value)));
            gauge.register(rows, true);
        });
        return ResponseEntity.ok()
                .header(HttpHeaders.CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8")
                .body(metrics.scrape());
    }

    private static ResponseEntity<Map<String, Object>> answer(List<String> reasons) {
        return ResponseEntity.status(reasons.isEmpty() ? HttpStatus.OK : HttpStatus.SERVICE_UNAVAILABLE)
                .contentType(MediaType.APPLICATION_JSON)
                .body(reasons.isEmpty() ? Map.of("status", "up") : Map.of("status", "down", "reasons", reasons));
    }
}
