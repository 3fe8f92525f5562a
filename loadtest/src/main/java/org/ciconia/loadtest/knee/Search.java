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
import org.ciconia.loadtest.measure.Sample;

/** Chooses each rate from the results so far: warm up, find the ceiling, climb a ladder, then circle the knee. */
public final class Search {
    public static final double DEFAULT_BUDGET_SECONDS = 420;

    private static final double FIRST_RATE = 4;

    /** As a share of the budget, roughly. */
    private static final double LONGEST_STEP = 0.12;

    private static final double[] LADDER = {0.1, 0.3, 0.5, 0.65, 0.78, 0.88, 0.96};
    /** They are few and long, because a queue near its knee takes long to fill. */
    private static final double[] AROUND_KNEE = {0.97, 0.85, 1.0, 0.95};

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
        double cold = climb(FIRST_RATE, 2);
        // A cold target may yet become several times quicker.
        if (isHopeless(Math.min(4 * cold, bounds.highestRate()))) {
            return List.copyOf(readings);
        }
        double ceiling = saturate(warmUp(cold));
        if (isHopeless(ceiling)) {
            return List.copyOf(readings);
        }
        double step = 0.04 * left();
        for (double share : LADDER) {
            holdEach(Phase.MEASURE, share * ceiling, Math.min(step, left() / 4));
        }
        if (!hasMetALimit()) {
            bearOut(ceiling, step);
        }
        if (hasMetALimit() || kneeOf(bounds.mixes().get(0)).isPresent()) {
            circleKnee(ceiling, step);
            overloadAgain(0.6 * step);
        }
        holdEach(Phase.REPEAT, LADDER[0] * ceiling, step);
        return List.copyOf(readings);
    }

    /** Whether the budget cannot give enough samples. Errors and the generator's limit are findings of their own. */
    private boolean isHopeless(double ceiling) {
        Reading last = readings.get(readings.size() - 1);
        int needed = last.backlogGrew() ? Evidence.FOR_A_KNEE : Evidence.FOR_A_RATE;
        return last.trusted()
                && !last.failing(bounds.objective())
                && (isTooSlow() || !Evidence.canGive(needed, ceiling, bounds.budgetSeconds()));
    }

    /** Whether no step of this budget could outlast even the quickest login by enough. */
    private boolean isTooSlow() {
        double quickest = readings.stream()
                .flatMap(reading -> reading.step().samples().stream())
                .mapToDouble(Sample::time)
                .min()
                .orElse(0);
        return Evidence.LOGINS_IN_A_ROW * quickest > LONGEST_STEP * bounds.budgetSeconds();
    }

    /** The target's JIT works soonest under full load, so this climbs until the ceiling and then the mean time settle. */
    private double warmUp(double cold) {
        double ceiling = cold;
        double before = 0;
        while (ceiling > 1.1 * before && ceiling < bounds.highestRate() && isWithin(0.2)) {
            before = ceiling;
            ceiling = climb(ceiling, 1.3);
        }
        double best = Double.MAX_VALUE;
        // A slow gain hides in the noise of short steps, so the warm-up has a least length too.
        for (int settled = 0; (settled < 2 || isWithin(0.2)) && isWithin(0.3); ) {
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
            if (rate == bounds.highestRate() || !isWithin(0.3) || isTooSlow()) {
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

    private boolean hasMetALimit() {
        return readings.stream().anyMatch(r -> r.load().phase() != Phase.WARM_UP && !r.keptUp(bounds.objective()));
    }

    /** Holds the highest rate long enough to claim that the target keeps up with it. */
    private void bearOut(double rate, double reserved) {
        double needed = Math.max(
                3 * Evidence.FOR_A_RATE / rate,
                3 * Evidence.LOGINS_IN_A_ROW * highest().orElseThrow().mean());
        holdEach(Phase.MEASURE, rate, Math.min(bounds.mixes().size() * needed, left() - 2 * reserved));
    }

    private void circleKnee(double ceiling, double reserved) {
        for (int i = 0; i < AROUND_KNEE.length; i++) {
            passKnee(reserved);
            double seconds = (left() - 2 * reserved) / (AROUND_KNEE.length - i + 0.3);
            double rate = AROUND_KNEE[i] * kneeOf(bounds.mixes().get(0)).orElse(ceiling);
            if (seconds > reserved) {
                holdEach(Phase.MEASURE, Math.min(rate, bounds.highestRate()), seconds);
            }
        }
        passKnee(reserved);
    }

    private void passKnee(double reserved) {
        while (!areKneesPassed() && beyondHighest().isPresent() && left() > 3 * reserved) {
            holdEach(Phase.MEASURE, beyondHighest().orElseThrow(), Math.min(2.5 * reserved, left() - 2 * reserved));
        }
    }

    /** Shows whether the capacity has grown. */
    private void overloadAgain(double seconds) {
        if (readings.stream().anyMatch(r -> r.load().phase() == Phase.SEARCH && r.backlogGrew())) {
            double most = readings.stream()
                    .filter(reading -> reading.trusted() && reading.load().phase() != Phase.WARM_UP)
                    .mapToDouble(Reading::achieved)
                    .max()
                    .orElse(FIRST_RATE);
            holdEach(Phase.REPEAT, Math.min(1.5 * most, bounds.highestRate()), seconds);
        }
    }

    private OptionalDouble kneeOf(Mix mix) {
        return new Analysis(readings, mix, bounds.objective()).knee();
    }

    /** A target that is still warming up can outgrow its ceiling. The knee counts only with a step 10% above it. */
    private boolean areKneesPassed() {
        double top = highest().orElseThrow().offered();
        return bounds.mixes().stream()
                .map(this::kneeOf)
                .allMatch(knee -> knee.isPresent() && top >= 1.1 * knee.getAsDouble());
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
                .filter(top -> top.offered() < bounds.highestRate())
                .map(top -> Math.min(1.25 * top.offered(), bounds.highestRate()));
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
