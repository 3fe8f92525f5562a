package org.ciconia.web.admin;

import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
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
record Monitoring(Readiness readiness, Expiries expiries, PrometheusMeterRegistry metrics) {
    static final String METRICS = "/metrics";

    /** Restarting this process would not mend a database that is down. */
    @GetMapping("/health/live")
    ResponseEntity<Map<String, Object>> live() {
        return answer(List.of());
    }

    @GetMapping({"/health", "/health/ready"})
    ResponseEntity<Map<String, Object>> ready() {
        return answer(readiness.reasons());
    }

    @GetMapping(METRICS)
    ResponseEntity<String> scrape() {
        expiries.measure();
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
