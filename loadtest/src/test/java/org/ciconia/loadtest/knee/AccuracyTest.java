package org.ciconia.loadtest.knee;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Objects;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The whole search against queues whose knee is known. It prints the manual's table, which is made with -Dseeds=1000. */
class AccuracyTest {
    private static final int SEEDS = Integer.getInteger("seeds", 100);

    /**
     * The truths apply the rule to Erlang's formula plus the travel. For lognormal service they apply it to three million
     * simulated logins at each of 49 rates.
     */
    @ParameterizedTest(name = "{0} workers, {1}/s, travel {2} s, sigma {3}, warming {4} s")
    @CsvSource({
        "1, 100, 0, 0, 0, 71.5, 0.03",
        "4, 100, 0, 0, 0, 87.0, 0.03",
        "16, 100, 0, 0, 0, 95.6, 0.03",
        "2, 100, 2.5, 0, 0, 99.6, 0.03",
        "4, 100, 0, 1.2, 0, 80.3, 0.035",
        "4, 100, 0, 0, 60, 87.0, 0.035",
        "2, 10, 2.5, 0, 0, 9.70, 0.07",
        "2, 10, 0.1, 0, 0, 8.41, 0.07",
        "2, 10, 0.1, 1.2, 0, 7.56, 0.1",
        "2, 10, 0.1, 0, 60, 8.41, 0.07"
    })
    void theIntervalHoldsTheTruth(
            int workers, double capacity, double travel, double sigma, double warming, double truth, double mostError) {
        // A run without a knee counts as wholly wrong.
        List<Interval> knees = IntStream.range(0, SEEDS)
                .parallel()
                .mapToObj(seed -> new SimulatedQueue(workers, warmingUp(capacity, warming), seed)
                        .behind(travel)
                        .heavyTailed(sigma)
                        .search(Search.DEFAULT_BUDGET_SECONDS, 2000))
                .map(finding -> requireNonNullElse(finding.knee(), new Interval(0, 0, 0)))
                .toList();
        double error = median(knees.stream().mapToDouble(knee -> Math.abs(knee.rate() / truth - 1)));
        double covered = knees.stream().filter(knee -> holds(knee, truth)).count() / (double) SEEDS;
        double halfWidth = median(knees.stream().mapToDouble(knee -> (knee.high() - knee.low()) / 2 / truth));
        System.out.printf(
                "| %d | %.0f/s | %s s | %s | %s s | %.1f%% | %.1f%% | %.0f%% |%n",
                workers, capacity, travel, sigma, warming, 100 * error, 100 * covered, 100 * halfWidth);

        assertThat(error).isLessThanOrEqualTo(mostError);
        assertThat(covered).isGreaterThanOrEqualTo(0.93);
        assertThat(halfWidth).isLessThanOrEqualTo(capacity >= 100 ? 0.15 : sigma > 0 || warming > 0 ? 0.35 : 0.27);
    }

    @Test
    void aServerThatWarmsUpAllThroughTheRunSeldomGetsAFalseInterval() {
        List<Interval> claimed = IntStream.range(0, SEEDS)
                .parallel()
                .mapToObj(seed -> new SimulatedQueue(4, warmingUp(100, 150), seed)
                        .search(Search.DEFAULT_BUDGET_SECONDS, 2000)
                        .knee())
                .filter(Objects::nonNull)
                .toList();
        long wrong = claimed.stream().filter(knee -> !holds(knee, 87)).count();
        System.out.printf("Warming for 150 s: %d knees in %d runs, %d of them wrong%n", claimed.size(), SEEDS, wrong);

        assertThat(wrong).isLessThanOrEqualTo(SEEDS / 20);
    }

    /** It starts at 30% of its capacity, and closes the gap with this time constant. */
    private static DoubleUnaryOperator warmingUp(double capacity, double seconds) {
        return time -> seconds == 0 ? capacity : capacity * (1 - 0.7 * Math.exp(-time / seconds));
    }

    private static boolean holds(Interval knee, double truth) {
        return knee.low() <= truth && truth <= knee.high();
    }

    private static double median(DoubleStream values) {
        return values.sorted().toArray()[SEEDS / 2];
    }
}
