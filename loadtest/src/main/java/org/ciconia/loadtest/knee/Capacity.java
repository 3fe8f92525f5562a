package org.ciconia.loadtest.knee;

import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.DoubleSupplier;
import java.util.stream.Stream;
import org.ciconia.loadtest.measure.Objective;
import org.ciconia.loadtest.measure.Phase;
import org.ciconia.loadtest.measure.Reading;

/**
 * What the target completes when it is overloaded.
 *
 * @param steps those that measured the target, by rising rate
 */
record Capacity(List<Reading> steps, Objective objective) {
    private static final double FAR_ABOVE = 1.6;
    private static final double FALLEN = 0.7;

    /** The throughput under overload, or that of a step that kept up if this is higher. */
    Optional<Double> rate() {
        double completed = saturated().stream()
                .mapToDouble(reading -> reading.achieved() * reading.load().seconds())
                .sum();
        double keptUp = steps.stream()
                .filter(reading -> reading.keptUp(objective) && Evidence.bearsOut(reading))
                .mapToDouble(reading -> Math.min(reading.achieved(), reading.offered()))
                .max()
                .orElse(0);
        return saturated().isEmpty() ? Optional.empty() : Optional.of(Math.max(completed / seconds(), keptUp));
    }

    /**
     * Capacities that the same steps might have shown: a count wanders by its own square root. A target may complete
     * less the more it is overloaded, so a capacity that was only seen from far above bounds nothing.
     */
    DoubleSupplier byChance() {
        Random random = new Random(1);
        double seconds = seconds();
        return rate().filter(rate -> saturated().get(0).offered() < FAR_ABOVE * rate)
                .<DoubleSupplier>map(rate -> () -> rate * Math.exp(random.nextGaussian() / Math.sqrt(rate * seconds)))
                .orElse(() -> Double.MAX_VALUE);
    }

    /** An overload before and after the measured steps. */
    record Change(Reading before, Reading after) {
        /** The ratio of the two throughputs, less so many standard deviations of chance. */
        double beyondChance(double deviations) {
            double shift = Math.log(after.achieved() / before.achieved());
            double chance = Math.sqrt(1 / completedIn(before) + 1 / completedIn(after));
            return Math.exp(Math.max(0, shift - deviations * chance));
        }

        private static double completedIn(Reading reading) {
            return reading.achieved() * reading.keptSeconds();
        }
    }

    /** Whether the second overload completed clearly less. That alone shows no drift. */
    boolean fell() {
        return completing(Phase.REPEAT)
                .anyMatch(after -> after.backlogGrew() && after.achieved() < FALLEN * rate().orElse(0.0));
    }

    /** Only a gain counts. The second overload is heavier, and a real server may complete less for that reason alone. */
    Optional<Change> change() {
        return completing(Phase.SEARCH)
                .filter(Reading::backlogGrew)
                .findFirst()
                // A target that has outgrown the second overload shows no backlog in it.
                .flatMap(before -> completing(Phase.REPEAT)
                        .filter(after -> after.achieved() > before.achieved())
                        .findFirst()
                        .map(after -> new Change(before, after)));
    }

    private Stream<Reading> completing(Phase phase) {
        return steps.stream()
                .filter(reading ->
                        reading.load().phase() == phase && reading.achieved() > 0 && !reading.failing(objective));
    }

    private double seconds() {
        return saturated().stream()
                .mapToDouble(reading -> reading.load().seconds())
                .sum();
    }

    private List<Reading> saturated() {
        return steps.stream()
                .filter(reading -> !reading.keptUp(objective) && reading.load().phase() != Phase.REPEAT)
                .toList();
    }
}
