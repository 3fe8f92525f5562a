package org.ciconia.loadtest.knee;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.ciconia.common.CommandFailure;
import org.ciconia.loadtest.measure.Generator;
import org.ciconia.loadtest.measure.Load;
import org.ciconia.loadtest.measure.Phase;
import org.ciconia.loadtest.measure.Reading;

/** Keeps a target nearly full until its CPU time for each login stops falling, which shows that its JIT is done. */
public record Settling(Generator generator, Search.Bounds bounds, Consumer<Reading> progress) {
    /** Java optimises a method after 15,000 calls at the latest, so the cost may rest on a plateau until then. */
    static final int LEAST_SAMPLES = 16_000;

    private static final double FIRST_RATE = 8;
    private static final double STEP_SECONDS = 8;
    private static final int WINDOW = 4;
    private static final double STILL_FALLING = 0.95;

    public record Outcome(List<Reading> readings, boolean settled) {
        public String words(String unit) {
            return (settled ? "Settled" : "Not settled") + " after " + countIn(readings) + " " + unit + "s, at "
                    + Format.number(1000 * costIn(last(readings, 0))) + " ms of CPU each";
        }
    }

    public Outcome run(double mostSeconds) {
        double end = generator.now() + mostSeconds;
        List<Reading> readings = new ArrayList<>();
        double rate = Math.min(FIRST_RATE, bounds.highestRate());
        do {
            double seconds = Math.max(1, Math.min(STEP_SECONDS, end - generator.now()));
            Reading reading = Reading.of(
                    generator.hold(new Load(Phase.WARM_UP, bounds.mixes().get(0), rate, seconds)));
            readings.add(reading);
            progress.accept(reading);
            rate = Math.min(nextRate(readings), bounds.highestRate());
            CommandFailure.unless(
                    readings.size() < WINDOW || countIn(last(readings, 0)) > 0,
                    "the target stopped answering while it warmed up. Its logs are in the folder named above.");
        } while (!hasSettled(readings) && generator.now() < end);
        return new Outcome(List.copyOf(readings), hasSettled(readings));
    }

    /** Rises quickly until the target first falls behind, and stays close to its ceiling from then on. */
    private double nextRate(List<Reading> readings) {
        Reading last = readings.get(readings.size() - 1);
        if (!last.keptUp(bounds.objective())) {
            return Math.max(0.5 * last.offered(), 0.95 * Math.min(last.offered(), last.achieved()));
        }
        return last.offered() * (readings.stream().allMatch(reading -> reading.keptUp(bounds.objective())) ? 1.6 : 1.2);
    }

    private static boolean hasSettled(List<Reading> readings) {
        return readings.size() >= 2 * WINDOW
                && countIn(readings) >= LEAST_SAMPLES
                && costIn(last(readings, 0)) > STILL_FALLING * costIn(last(readings, WINDOW));
    }

    private static List<Reading> last(List<Reading> readings, int skipped) {
        int end = readings.size() - skipped;
        return readings.subList(Math.max(0, end - WINDOW), end);
    }

    private static double costIn(List<Reading> readings) {
        return readings.stream()
                        .mapToDouble(reading -> reading.step().usage().targetSeconds())
                        .sum()
                / Math.max(1, countIn(readings));
    }

    private static long countIn(List<Reading> readings) {
        return readings.stream()
                .mapToLong(reading -> reading.count() - reading.failed())
                .sum();
    }
}
