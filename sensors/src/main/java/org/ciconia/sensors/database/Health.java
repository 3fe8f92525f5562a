package org.ciconia.sensors.database;

import java.util.Map;
import org.springframework.dao.DataAccessException;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Tells anyone whether the server can reach its database, and nothing more. */
@RestController
record Health(JdbcClient db) {
    @GetMapping("/health")
    ResponseEntity<Map<String, String>> health() {
        try {
            db.sql("SELECT count(*) FROM devices").query(Long.class).single();
            return ResponseEntity.ok(Map.of("status", "up"));
        } catch (DataAccessException e) {
            return ResponseEntity.status(HttpStatus.SERVICE_UNAVAILABLE).body(Map.of("status", "down"));
        }
    }
}
