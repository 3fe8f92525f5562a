package org.ciconia.node.login;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.springframework.stereotype.Component;

/** Measures how long each kind of step takes. A step that ends on an error page is not counted. */
@Component
public final class StepTimes {
    private static final Duration[] BUCKETS = IntStream.of(2, 5, 10, 25, 50, 100, 250, 500, 1000, 2500, 10_000)
            .mapToObj(Duration::ofMillis)
            .toArray(Duration[]::new);

    private final MeterRegistry metrics;
    private final Map<String, Timer> timers = new ConcurrentHashMap<>();

    StepTimes(MeterRegistry metrics) {
        this.metrics = metrics;
    }

    Step of(String name, Supplier<Step> taking) {
        Timer.Sample time = Timer.start(metrics);
        Step step = taking.get();
        time.stop(timers.computeIfAbsent(
                name,
                label -> Timer.builder("ciconia.step")
                        .tag("step", label)
                        .serviceLevelObjectives(BUCKETS)
                        .register(metrics)));
        return step;
    }
}
