package org.ciconia.web.health;

import java.util.List;
import java.util.Map;
import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;
import org.springframework.boot.actuate.endpoint.annotation.Selector;
import org.springframework.boot.actuate.endpoint.web.WebEndpointResponse;
import org.springframework.boot.actuate.endpoint.web.annotation.WebEndpoint;
import org.springframework.http.MediaType;
import org.springframework.stereotype.Component;

/** Actuator's {@code /health}. It replaces Spring Boot's own endpoint, because operators' scripts read these bodies. */
@Component
@WebEndpoint(id = "health")
record HealthEndpoint(Readiness readiness) {
    @ReadOperation(produces = "*/*")
    public WebEndpointResponse<Map<String, Object>> health() {
        return answer(readiness.reasons());
    }

    /** Liveness ignores the database, because restarting this process would not mend it. */
    @ReadOperation(produces = "*/*")
    public WebEndpointResponse<Map<String, Object>> probe(@Selector String probe) {
        return switch (probe) {
            case "live" -> answer(List.of());
            case "ready" -> health();
            default -> new WebEndpointResponse<>(WebEndpointResponse.STATUS_NOT_FOUND);
        };
    }

    private static WebEndpointResponse<Map<String, Object>> answer(List<String> reasons) {
        Map<String, Object> body =
                reasons.isEmpty() ? Map.of("status", "up") : Map.of("status", "down", "reasons", reasons);
        return new WebEndpointResponse<>(body, reasons.isEmpty() ? 200 : 503, MediaType.APPLICATION_JSON);
    }
}
