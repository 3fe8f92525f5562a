package org.ciconia.web.health;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;
import org.springframework.boot.actuate.endpoint.web.WebEndpointResponse;
import org.springframework.boot.actuate.endpoint.web.annotation.WebEndpoint;
import org.springframework.http.MediaType;
import org.springframework.stereotype.Component;

/** Actuator's {@code /metrics}, always in Prometheus's text format. */
@Component
@WebEndpoint(id = "metrics")
record MetricsEndpoint(PrometheusMeterRegistry metrics, List<PartyMetrics> sources) {
    private static final MediaType TEXT = MediaType.valueOf("text/plain; version=0.0.4; charset=utf-8");

    @ReadOperation(produces = "*/*")
    public synchronized WebEndpointResponse<String> scrape() {
        // The parties' gauges exist only during a scrape, so that a party which has gone leaves none behind.
        Map<Map.Entry<String, String>, Long> values = new HashMap<>();
        for (PartyMetrics source : sources) {
            source.measure((metric, party, value) -> values.merge(Map.entry(metric, party), value, Math::min));
        }
        List<Gauge> gauges = new ArrayList<>();
        values.forEach((key, value) -> gauges.add(Gauge.builder(key.getKey(), () -> value)
                .tag("party", key.getValue())
                .register(metrics)));
        try {
            return new WebEndpointResponse<>(metrics.scrape(), TEXT);
        } finally {
            gauges.forEach(metrics::remove);
        }
    }
}
