package org.ciconia.loadtest.knee;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.DoubleSupplier;
import java.util.random.RandomGenerator;
import java.util.stream.DoubleStream;
import org.ciconia.loadtest.measure.Reading;
import org.ciconia.loadtest.measure.Reading.Block;

/** Mean time against rate, and the knee in it. */
final class Curve {
    private static final int RESAMPLES = 200;
    /** Blocks are not quite independent, so 1.96 would cover too little. SimulatedQueueTest checks both constants. */
    private static final double DEVIATIONS = 2.8;

    private static final double LEAST_MARGIN = 0.045;

    private final double[] rates;
    private final List<List<Block>> blocks;

    Curve(List<Reading> readings) {
        Map<Double, List<Block>> byRate = new TreeMap<>();
        readings.stream()
                .filter(reading -> !reading.blocks().isEmpty())
                .forEach(reading -> byRate.computeIfAbsent(reading.offered(), rate -> new ArrayList<>())
                        .addAll(reading.blocks()));
        this.rates = byRate.keySet().stream().mapToDouble(Double::doubleValue).toArray();
        this.blocks = List.copyOf(byRate.values());
    }

    OptionalDouble knee() {
        return HalfLatency.knee(rates, rising(blocks));
    }

    /** Bootstraps the knee's interval from each step's blocks. The seed is fixed, so that a report can be repeated. */
    Interval around(double knee, DoubleSupplier capacity) {
        RandomGenerator random = new Random(1);
        double highest = rates[rates.length - 1];
        double squares = 0;
        for (int i = 0; i < RESAMPLES; i++) {
            List<List<Block>> drawn = blocks.stream()
                    .map(step -> random.ints(step.size(), 0, step.size())
                            .mapToObj(step::get)
                            .toList())
                    .toList();
            double again = Math.min(HalfLatency.knee(rates, rising(drawn)).orElse(highest), capacity.getAsDouble());
            squares += Math.pow(Math.log(again / knee), 2);
        }
        double factor = Math.exp(Math.hypot(DEVIATIONS * Math.sqrt(squares / RESAMPLES), LEAST_MARGIN));
        return new Interval(knee, knee / factor, knee * factor);
    }

    /** More load never makes a queue quicker, so a step that is quicker than the one below is pooled with it. */
    private static double[] rising(List<List<Block>> steps) {
        record Pool(int steps, double count, double seconds) {
            double mean() {
                return seconds / count;
            }
        }
        Deque<Pool> pools = new ArrayDeque<>();
        for (List<Block> step : steps) {
            Pool pool = new Pool(
                    1,
                    step.stream().mapToInt(Block::count).sum(),
                    step.stream().mapToDouble(Block::seconds).sum());
            while (!pools.isEmpty() && pools.getLast().mean() > pool.mean()) {
                Pool below = pools.removeLast();
                pool = new Pool(
                        below.steps() + pool.steps(), below.count() + pool.count(), below.seconds() + pool.seconds());
            }
            pools.addLast(pool);
        }
        return pools.stream()
                .flatMapToDouble(pool -> DoubleStream.generate(pool::mean).limit(pool.steps()))
                .toArray();
    }
}
