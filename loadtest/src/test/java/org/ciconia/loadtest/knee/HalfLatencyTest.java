package org.ciconia.loadtest.knee;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class HalfLatencyTest {
    private final double[] rates = IntStream.rangeClosed(1, 99).asDoubleStream().toArray();

    @Test
    void oneWorkerHasItsKneeAt71PercentOfCapacity() {
        double[] times = Arrays.stream(rates).map(rate -> 1 / (100 - rate)).toArray();
        assertThat(HalfLatency.knee(rates, times)).hasValueCloseTo(71.5, within(0.2));
    }

    @Test
    void aFlatCurveHasNone() {
        assertThat(HalfLatency.knee(rates, Arrays.stream(rates).map(rate -> 5).toArray()))
                .isEmpty();
    }
}
