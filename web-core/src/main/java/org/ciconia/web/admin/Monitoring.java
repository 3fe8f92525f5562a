package org.ciconia.web.admin;

import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.util.Map;
import org.springframework.boot.availability.ApplicationAvailability;
import org.springframework.boot.availability.ReadinessState;
import org.springframework.dao.DataAccessException;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;

@Controller
@AdminRoutes
record Monitoring(
        JdbcClient db, ApplicationAvailability availability, Expiries expiries, PrometheusMeterRegistry metrics) {
    /** Restarting this process would not mend a database that is down. */
    @GetMapping("/health/live")
    ResponseEntity<Map<String, String>> live() {
        return answer(true);
    }

    @GetMapping({"/health", "/health/ready"})
    ResponseEntity<Map<String, String>> ready() {
        try {
            db.sql("SELECT 1").query(Integer.class).single();
            return answer(availability.getReadinessState() == ReadinessState.ACCEPTING_TRAFFIC);
        } catch (DataAccessException e) {
            return answer(false);
        }
    }

    @GetMapping("/metrics")
    ResponseEntity<String> scrape() {
        expiries.measure();
        return ResponseEntity.ok()
                .header(HttpHeaders.CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8")
                .body(metrics.scrape());
    }

    private static ResponseEntity<Map<String, String>> answer(boolean up) {
        return ResponseEntity.status(up ? HttpStatus.OK : HttpStatus.SERVICE_UNAVAILABLE)
                .contentType(MediaType.APPLICATION_JSON)
                .body(Map.of("status", up ? "up" : "down"));
    }
}
