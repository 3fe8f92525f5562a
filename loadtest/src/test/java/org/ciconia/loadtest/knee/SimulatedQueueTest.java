package org.ciconia.loadtest.knee;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.ciconia.loadtest.measure.Generator;
import org.ciconia.loadtest.measure.Load;
import org.ciconia.loadtest.measure.Mix;
import org.ciconia.loadtest.measure.Objective;
import org.ciconia.loadtest.measure.Phase;
import org.ciconia.loadtest.measure.Reading;
import org.ciconia.loadtest.measure.Sample;
import org.ciconia.loadtest.measure.Step;
import org.ciconia.loadtest.measure.Usage;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The search and its verdicts, against simulated queues. */
@Execution(ExecutionMode.CONCURRENT)
class SimulatedQueueTest {
    private static final Objective OBJECTIVE = new Objective(1, 0.01);
    private static final int SEEDS = 100;

    @Test
    void findsTheCapacity() {
        assertThat(find(new SimulatedQueue(4, time -> 100, 1), 2000).capacity()).isCloseTo(100, withinPercentage(5));
    }

    @Test
    void aPathThatIsStillFillingIsNoBacklog() {
        Reading reading = Reading.of(
                new SimulatedQueue(2, time -> 1000, 1).behind(2.5).hold(new Load(Phase.SEARCH, Mix.IPV6, 100, 4)));

        assertThat(reading.backlogGrew()).isFalse();
        assertThat(reading.achieved()).isCloseTo(100, withinPercentage(15));
    }

    @Test
    void aCapacitySeenOnlyInACollapseDoesNotNarrowTheInterval() {
        List<Reading> readings = DoubleStream.of(20, 40, 60, 200)
                .mapToObj(rate -> new SimulatedQueue(4, time -> rate > 100 ? 50 : 100, 1)
                        .behind(2.5)
                        .hold(new Load(Phase.MEASURE, Mix.IPV6, rate, 30)))
                .map(Reading::of)
                .toList();

        assertThat(new Analysis(readings, Mix.IPV6, OBJECTIVE).finding().knee().high())
                .isGreaterThan(100);
    }

    @Test
    void bothFamiliesGetAKneeBehindALongPath() {
        Search.Bounds bounds = new Search.Bounds(840, 2000, List.of(Mix.IPV6, Mix.IPV4), OBJECTIVE);
        for (int seed = 0; seed < 20; seed++) {
            Generator rig = new SimulatedQueue(2, time -> 100, seed).behind(2.5);
            List<Reading> readings = new Search(rig, bounds, reading -> {}).run();

            assertThat(bounds.mixes())
                    .extracting(mix ->
                            new Analysis(readings, mix, OBJECTIVE).finding().verdict())
                    .containsOnly(Verdict.FOUND);
        }
    }

    @Test
    void aTargetThatOutgrowsItsFirstCeilingIsSaturatedAgain() {
        assertThat(IntStream.range(0, SEEDS)
                        .parallel()
                        .mapToObj(seed -> new SimulatedQueue(2, time -> time < 100 ? 15 : 22, seed).behind(0.05))
                        .map(queue -> find(queue, 2000).reason()))
                .noneMatch(reason -> reason.contains("before time had bent"));
    }

    @Test
    void aCollapseInTheWarmUpDoesNotHideWhatWasServedBeforeIt() {
        SimulatedQueue sound = new SimulatedQueue(4, time -> 100, 1);
        SimulatedQueue collapsed = new SimulatedQueue(4, time -> 40, 1);
        Generator rig = new Generator() {
            @Override
            public Step hold(Load load) {
                return (load.rate() > 100 ? collapsed : sound).hold(load);
            }

            @Override
            public double now() {
                return sound.now() + collapsed.now();
            }
        };

        List<Reading> readings =
                new Search(rig, new Search.Bounds(420, 2000, List.of(Mix.IPV6), OBJECTIVE), reading -> {}).run();

        assertThat(readings)
                .filteredOn(reading -> reading.load().phase() == Phase.SEARCH)
                .first()
                .satisfies(first -> assertThat(first.offered()).isGreaterThan(75));
    }

    @Test
    void aCollapseInTheLastOverloadChangesNeitherTheCapacityNorTheVerdict() {
        Finding finding = find(
                new Generator() {
                    private final SimulatedQueue sound = new SimulatedQueue(4, time -> 100, 1);

                    @Override
                    public Step hold(Load load) {
                        boolean last = load.phase() == Phase.REPEAT && load.rate() > 100;
                        return (last ? new SimulatedQueue(4, time -> 40, 1) : sound).hold(load);
                    }

                    @Override
                    public double now() {
                        return sound.now();
                    }
                },
                2000);

        assertThat(finding.verdict()).isEqualTo(Verdict.FOUND);
        assertThat(finding.capacity()).isCloseTo(100, withinPercentage(5));
    }

    @Test
    void staysWithinItsBudget() {
        SimulatedQueue queue = new SimulatedQueue(4, time -> 100, 1);
        find(queue, 2000);
        assertThat(queue.now()).isBetween(0.9 * Search.DEFAULT_BUDGET_SECONDS, Search.DEFAULT_BUDGET_SECONDS);
    }

    @Test
    void aFlatCurveIsNotExtrapolated() {
        Finding finding = find(new SimulatedQueue(16, time -> 100, 1), 50);

        assertThat(finding.verdict()).isEqualTo(Verdict.NOT_REACHED);
        assertThat(finding.sustained()).isEqualTo(50);
        assertThat(finding.knee()).isNull();
        assertThat(finding.capacity()).isNull();
    }

    @Test
    void aRampThatEndsJustBelowTheKneeSeldomClaimsOne() {
        assertThat(IntStream.range(0, SEEDS)
                        .parallel()
                        .filter(seed -> find(new SimulatedQueue(1, time -> 100, seed), 70)
                                        .knee()
                                != null)
                        .count())
                .isLessThanOrEqualTo(SEEDS / 10);
    }

    @Test
    void aPlanWhoseWarmUpOverloadsTheTargetIsUnstable() {
        Reading warmUp =
                Reading.of(new SimulatedQueue(1, time -> 10, 1).hold(new Load(Phase.WARM_UP, Mix.IPV6, 20, 30)));
        assertThat(new Analysis(List.of(warmUp), Mix.IPV6, OBJECTIVE).finding().verdict())
                .isEqualTo(Verdict.UNSTABLE);
    }

    @ParameterizedTest
    @CsvSource({"1000, 5000, true", "4, 100, false"})
    void runningOutOfUsersIsTheGeneratorsFaultUnlessTimeRose(int workers, double capacity, boolean generator) {
        Step step = new SimulatedQueue(workers, time -> capacity, 1).hold(new Load(Phase.SEARCH, Mix.IPV6, 300, 2));
        Step cut = new Step(step.load(), step.samples(), List.of(), new Usage(Map.of(), 0, 0, 0, true, null));
        assertThat(Reading.of(cut).trusted()).isNotEqualTo(generator);
    }

    @Test
    void aColdStartIsWaitedOut() {
        Finding finding = find(new SimulatedQueue(4, time -> Math.min(100, 10 + 2 * time), 1), 2000);
        assertThat(finding.knee().rate()).isCloseTo(87, withinPercentage(10));
    }

    @Test
    void aSystemThatSlowsDownIsUnstable() {
        Finding finding = find(new SimulatedQueue(4, time -> time < 300 ? 100 : 40, 1), 2000);

        assertThat(finding.verdict()).isEqualTo(Verdict.UNSTABLE);
        assertThat(finding.reason()).contains("drifted");
        assertThat(finding.knee()).isNull();
    }

    @ParameterizedTest
    @CsvSource({
        "0, HTTP 503, UNSTABLE, Errors came before",
        "0, out of local ports, GENERATOR_LIMITED, out of local ports",
        "0.5, , GENERATOR_LIMITED, lagged the plan"
    })
    void troubleAboveFortyASecondIsNotCalledAKnee(double lag, String failure, Verdict verdict, String reason) {
        SimulatedQueue queue = new SimulatedQueue(4, time -> 100, 1);
        Finding finding = find(
                new Generator() {
                    @Override
                    public Step hold(Load load) {
                        Step step = queue.hold(load);
                        List<Sample> spoilt = step.samples().stream()
                                .map(s -> new Sample(
                                        s.planned(),
                                        lag,
                                        s.time() + lag,
                                        s.planned() % 1 > 40 / load.rate() ? failure : null))
                                .toList();
                        return load.rate() <= 40 ? step : new Step(load, spoilt, List.of(), Usage.NONE);
                    }

                    @Override
                    public double now() {
                        return queue.now();
                    }
                },
                2000);

        assertThat(finding.verdict()).isEqualTo(verdict);
        assertThat(finding.reason()).contains(reason);
    }

    private static Finding find(Generator rig, double highestRate) {
        Search.Bounds bounds =
                new Search.Bounds(Search.DEFAULT_BUDGET_SECONDS, highestRate, List.of(Mix.IPV6), OBJECTIVE);
        return new Analysis(new Search(rig, bounds, reading -> {}).run(), Mix.IPV6, OBJECTIVE).finding();
    }
}
