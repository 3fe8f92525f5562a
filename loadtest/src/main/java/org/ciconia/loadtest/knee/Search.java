package org.ciconia.loadtest.knee;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import org.ciconia.loadtest.measure.Generator;
import org.ciconia.loadtest.measure.Load;
import org.ciconia.loadtest.measure.Mix;
import org.ciconia.loadtest.measure.Objective;
import org.ciconia.loadtest.measure.Phase;
import org.ciconia.loadtest.measure.Reading;

/** Chooses each rate from the results so far: warm up, find the ceiling, climb a ladder, then circle the knee. */
public final class Search {
    public static final double DEFAULT_BUDGET_SECONDS = 420;

    private static final double FIRST_RATE = 4;
    private static final double[] LADDER = {0.1, 0.3, 0.5, 0.65, 0.78, 0.88, 0.96};
    private static final double[] AROUND_KNEE = {1.0, 0.92, 1.05, 0.7, 1.0, 0.4, 0.95, 1.03};

    /** @param mixes measured in alternation, if there are two */
    public record Bounds(double budgetSeconds, double highestRate, List<Mix> mixes, Objective objective) {}

    private final Generator generator;
    private final Bounds bounds;
    private final Consumer<Reading> progress;
    private final List<Reading> readings = new ArrayList<>();
    private final double began;

    public Search(Generator generator, Bounds bounds, Consumer<Reading> progress) {
        this.generator = generator;
        this.bounds = bounds;
        this.progress = progress;
        this.began = generator.now();
    }

    public List<Reading> run() {
        double ceiling = saturate(warmUp());
        double step = 0.055 * left();
        for (double share : LADDER) {
            holdEach(Phase.MEASURE, share * ceiling, Math.min(step, left() / 4));
        }
        circleKnee(ceiling, step);
        holdEach(Phase.REPEAT, LADDER[0] * ceiling, step);
        return List.copyOf(readings);
    }

    /** The target's JIT works soonest under full load, so this climbs until the ceiling and then the mean time settle. */
    private double warmUp() {
        double ceiling = climb(FIRST_RATE, 2);
        double before = 0;
        while (ceiling > 1.1 * before && ceiling < bounds.highestRate() && isWithin(0.2)) {
            before = ceiling;
            ceiling = climb(ceiling, 1.3);
        }
        double best = Double.MAX_VALUE;
        for (int settled = 0; settled < 2 && isWithin(0.3); ) {
            double mean = trial(Phase.WARM_UP, ceiling / 2, 1).mean();
            settled = mean < 0.9 * best ? 0 : settled + 1;
            best = Math.min(best, mean);
        }
        return ceiling;
    }

    /** Raises the rate until the target falls behind. It may then complete less, so the step before counts too. */
    private double climb(double from, double factor) {
        double rate = Math.min(from, bounds.highestRate());
        double served = 0;
        while (true) {
            Reading reading = trial(Phase.WARM_UP, rate, 1);
            if (!reading.keptUp(bounds.objective())) {
                return Math.max(served, ceilingShownBy(reading, factor));
            }
            served = Math.min(rate, reading.achieved());
            if (rate == bounds.highestRate() || !isWithin(0.3)) {
                return rate;
            }
            rate = Math.min(factor * rate, bounds.highestRate());
        }
    }

    /** Overloads the target on purpose, because what it then completes is its capacity. */
    private double saturate(double guess) {
        double rate = guess;
        while (true) {
            rate = Math.min(1.25 * rate, bounds.highestRate());
            Reading reading = trial(Phase.SEARCH, rate, 2.5);
            if (!reading.keptUp(bounds.objective()) || rate == bounds.highestRate() || !isWithin(0.45)) {
                for (Mix other : bounds.mixes().subList(1, bounds.mixes().size())) {
                    hold(new Load(Phase.SEARCH, other, rate, reading.load().seconds()));
                }
                return reading.keptUp(bounds.objective()) ? rate : ceilingShownBy(reading, 1.25);
            }
        }
    }

    private static double ceilingShownBy(Reading beyond, double lastFactor) {
        double rate = beyond.offered();
        return beyond.trusted() ? Math.max(rate / 4, Math.min(rate, beyond.achieved())) : rate / lastFactor;
    }

    private void circleKnee(double ceiling, double reserved) {
        boolean anyLimit =
                readings.stream().anyMatch(r -> r.load().phase() != Phase.WARM_UP && !r.keptUp(bounds.objective()));
        for (int i = 0; i < AROUND_KNEE.length; i++) {
            OptionalDouble knee = kneeOf(bounds.mixes().get(0));
            boolean allBent =
                    bounds.mixes().stream().allMatch(mix -> kneeOf(mix).isPresent());
            double spare = left() - reserved;
            double seconds = Math.max(spare / (AROUND_KNEE.length - i + 0.3), allBent ? reserved : 2 * reserved);
            if ((knee.isEmpty() && !anyLimit) || seconds > spare) {
                return;
            }
            double near = AROUND_KNEE[i] * knee.orElse(ceiling);
            double rate = allBent && isPassed(knee.orElseThrow())
                    ? near
                    : beyondHighest().orElse(near);
            holdEach(Phase.MEASURE, Math.min(rate, bounds.highestRate()), seconds);
        }
    }

    private OptionalDouble kneeOf(Mix mix) {
        return new Analysis(readings, mix, bounds.objective()).knee();
    }

    /** A target that is still warming up can outgrow its ceiling. The knee counts only with a step 10% above it. */
    private boolean isPassed(double knee) {
        return highest().orElseThrow().offered() >= Math.min(1.1 * knee, bounds.highestRate());
    }

    private Optional<Reading> highest() {
        return readings.stream()
                .filter(reading -> reading.load().phase() != Phase.WARM_UP)
                .max(Comparator.comparingDouble(Reading::offered));
    }

    /** Goes 25% above the highest rate so far, as on a long path a backlog grows well before the time doubles. */
    private Optional<Double> beyondHighest() {
        return highest()
                .filter(top -> top.trusted()
                        && !top.failing(bounds.objective())
                        && !top.step().usage().outOfUsers())
                .map(top -> 1.25 * top.offered());
    }

    /** Runs a short step that still lasts for many logins. If the generator was the limit, it is repeated once. */
    private Reading trial(Phase phase, double rate, double length) {
        double quickest = readings.stream()
                .mapToDouble(Reading::mean)
                .filter(mean -> mean > 0)
                .min()
                .orElse(0);
        double unit = Math.min(Math.max(0.01 * bounds.budgetSeconds(), 10 * quickest), 0.03 * bounds.budgetSeconds());
        Load load = new Load(phase, bounds.mixes().get(0), rate, length * Math.max(1, unit));
        Reading reading = hold(load);
        return reading.trusted() ? reading : hold(load);
    }

    /** The mixes take turns to go first, so that neither always follows the heavier step. */
    private void holdEach(Phase phase, double rate, double seconds) {
        List<Mix> order = new ArrayList<>(bounds.mixes());
        Collections.rotate(order, readings.size() / order.size());
        order.forEach(mix -> hold(new Load(phase, mix, rate, Math.max(0.5, seconds / order.size()))));
    }

    private Reading hold(Load load) {
        Reading reading = Reading.of(generator.hold(load));
        readings.add(reading);
        progress.accept(reading);
        return reading;
    }

    private boolean isWithin(double shareOfBudget) {
        return generator.now() - began < shareOfBudget * bounds.budgetSeconds();
    }

    private double left() {
        return bounds.budgetSeconds() - (generator.now() - began);
    }
}
