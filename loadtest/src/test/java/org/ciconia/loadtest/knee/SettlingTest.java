package org.ciconia.loadtest.knee;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.ciconia.loadtest.measure.Generator;
import org.ciconia.loadtest.measure.Load;
import org.ciconia.loadtest.measure.Mix;
import org.ciconia.loadtest.measure.Objective;
import org.ciconia.loadtest.measure.Sample;
import org.ciconia.loadtest.measure.Step;
import org.ciconia.loadtest.measure.Usage;
import org.junit.jupiter.api.Test;

class SettlingTest {
    private static final Search.Bounds BOUNDS = new Search.Bounds(420, 200, List.of(Mix.IPV6), new Objective(1, 0.01));

    /** A target that always keeps up, and whose CPU time for a login follows from how many it has served. */
    private static final class Warming implements Generator {
        private final DoubleUnaryOperator cost;
        private double now;
        private int served;

        Warming(DoubleUnaryOperator cost) {
            this.cost = cost;
        }

        @Override
        public Step hold(Load load) {
            List<Sample> samples = IntStream.range(0, (int) (load.rate() * load.seconds()))
                    .mapToObj(i -> new Sample(i / load.rate(), 0, 0.01, null))
                    .toList();
            double seconds = samples.size() * cost.applyAsDouble(served);
            served += samples.size();
            now += load.seconds();
            return new Step(
                    load,
                    samples,
                    List.of(),
                    new Usage(Map.of("node", seconds, Usage.GENERATOR, 99.0), 0, 0, 0, false, null));
        }

        @Override
        public double now() {
            return now;
        }
    }

    @Test
    void waitsOutAPlateauAndAFall() {
        Warming target =
                new Warming(served -> served < 10_000 ? 0.016 : Math.max(0.004, 0.016 - (served - 10_000) * 4e-7));

        Settling.Outcome outcome = new Settling(target, BOUNDS, reading -> {}).run(900);

        assertThat(outcome.settled()).isTrue();
        assertThat(target.served).isBetween(40_000, 55_000);
        assertThat(outcome.words("login")).startsWith("Settled").contains("at 4");
    }

    @Test
    void givesUpInTimeAndSaysSo() {
        Warming target = new Warming(served -> 0.02 * Math.exp(-served / 20_000.0));

        assertThat(new Settling(target, BOUNDS, reading -> {}).run(200).settled())
                .isFalse();
        assertThat(target.now).isBetween(200.0, 201.0);
    }
}
