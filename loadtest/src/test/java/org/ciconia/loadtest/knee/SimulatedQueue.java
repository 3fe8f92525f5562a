package org.ciconia.loadtest.knee;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.PriorityQueue;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import org.ciconia.loadtest.measure.Generator;
import org.ciconia.loadtest.measure.Load;
import org.ciconia.loadtest.measure.Mix;
import org.ciconia.loadtest.measure.Objective;
import org.ciconia.loadtest.measure.Sample;
import org.ciconia.loadtest.measure.Step;
import org.ciconia.loadtest.measure.Usage;

/** Workers behind one first-come queue, with exponential service, in simulated time. */
final class SimulatedQueue implements Generator {
    private final int workers;
    private final DoubleUnaryOperator capacityAtTime;
    private final SplittableRandom random;
    private double travel;
    private double spread;
    private double now;

    SimulatedQueue(int workers, DoubleUnaryOperator capacityAtTime, long seed) {
        this.workers = workers;
        this.capacityAtTime = capacityAtTime;
        this.random = new SplittableRandom(seed);
    }

    /** Adds a path that takes every login the same time, whatever the load. */
    SimulatedQueue behind(double seconds) {
        travel = seconds;
        return this;
    }

    /** Makes the service time lognormal with this deviation of its logarithm, and keeps its mean. */
    SimulatedQueue heavyTailed(double sigma) {
        spread = sigma;
        return this;
    }

    private double service(double capacity) {
        return workers
                * (spread == 0
                        ? gap(capacity)
                        : Math.exp(spread * random.nextGaussian() - spread * spread / 2) / capacity);
    }

    @Override
    public Step hold(Load load) {
        PriorityQueue<Double> freeAt = new PriorityQueue<>(Collections.nCopies(workers, 0.0));
        List<Sample> samples = new ArrayList<>();
        for (double at = gap(load.rate()); at < load.seconds(); at += gap(load.rate())) {
            double end = Math.max(at, freeAt.remove()) + service(capacityAtTime.applyAsDouble(now + at));
            freeAt.add(end);
            samples.add(new Sample(at, 0, end - at + travel, null));
        }
        now += Math.max(load.seconds(), Collections.max(freeAt) + travel);
        return new Step(load, samples, List.of(), Usage.NONE);
    }

    Finding search(double budgetSeconds, double highestRate) {
        Objective objective = new Objective(1, 0.01);
        Search.Bounds bounds = new Search.Bounds(budgetSeconds, highestRate, List.of(Mix.IPV6), objective);
        return new Analysis(new Search(this, bounds, reading -> {}).run(), Mix.IPV6, objective).finding();
    }

    @Override
    public double now() {
        return now;
    }

    private double gap(double rate) {
        return -Math.log(1 - random.nextDouble()) / rate;
    }
}
