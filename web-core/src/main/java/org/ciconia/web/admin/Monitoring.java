package org.ciconia.web.admin;

import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.util.Map;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;

@Controller
@AdminRoutes
record Monitoring(JdbcClient db, PrometheusMeterRegistry metrics) {

    @GetMapping("/health")
    ResponseEntity<Map<String, String>> health() {
        db.sql("SELECT 1").query(Integer.class).single();
        return ResponseEntity.ok().contentType(MediaType.APPLICATION_JSON).body(Map.of("status", "up"));
    }

    @GetMapping("/metrics")
    ResponseEntity<String> scrape() {
        return ResponseEntity.ok()
                .header(HttpHeaders.CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8")
                .body(metrics.scrape());
    }
}
