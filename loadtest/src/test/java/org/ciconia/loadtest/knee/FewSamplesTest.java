package org.ciconia.loadtest.knee;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.ciconia.loadtest.measure.Load;
import org.ciconia.loadtest.measure.Mix;
import org.ciconia.loadtest.measure.Phase;
import org.ciconia.loadtest.measure.Reading;
import org.ciconia.loadtest.measure.Step;
import org.ciconia.loadtest.measure.Usage;
import org.ciconia.loadtest.report.StepRow;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A run claims no more than its samples hold. */
class FewSamplesTest {
    /** The first row is overloaded at its highest rate, and in the others every login takes longer than the objective. */
    @ParameterizedTest
    @CsvSource({"1.33, 0, 40, 2", "2, 3, 40, 2000", "2, 3, 120, 2000"})
    void aShortBudgetEndsEarlyAndNamesOneThatWillDo(double capacity, double travel, double budget, double highest) {
        int answered = 0;
        for (int seed = 0; seed < 20; seed++) {
            SimulatedQueue queue = new SimulatedQueue(2, time -> capacity, seed).behind(travel);
            Finding finding = queue.search(budget, highest);

            assertThat(finding.verdict()).isEqualTo(Verdict.TOO_FEW_SAMPLES);
            assertThat(new Object[] {finding.knee(), finding.capacity(), finding.objectiveRate()})
                    .containsOnlyNulls();
            assertThat(finding.sustained()).isZero();
            assertThat(queue.now()).isLessThan(budget);
            double advised = 60 * Double.parseDouble(finding.reason().replaceFirst(".*knee.budget=(\\d+)m.*", "$1"));
            Finding again =
                    new SimulatedQueue(2, time -> capacity, seed).behind(travel).search(advised, highest);
            answered += again.verdict() == Verdict.TOO_FEW_SAMPLES ? 0 : 1;
        }
        assertThat(answered).isGreaterThanOrEqualTo(17);
    }

    @Test
    void aLowHighestRateIsHeldLongEnoughToShowWhetherItIsKeptUpWith() {
        assertThat(new SimulatedQueue(2, time -> 50, 1).search(420, 2).verdict())
                .isEqualTo(Verdict.NOT_REACHED);
        assertThat(new SimulatedQueue(2, time -> 1.33, 1).search(420, 2).sustained())
                .isLessThan(1.5);
    }

    @Test
    void aFigureWithoutEnoughSamplesIsAbsent() {
        Load load = new Load(Phase.MEASURE, Mix.IPV6, 5, 10);
        StepRow empty = StepRow.of(Reading.of(new Step(load, List.of(), List.of(), Usage.NONE)));
        StepRow few = StepRow.of(Reading.of(new SimulatedQueue(2, time -> 50, 1).hold(load)));

        assertThat(new Double[] {empty.achieved(), empty.meanMs(), empty.p95Ms(), few.p99Ms()})
                .containsOnlyNulls();
        assertThat(few.p95Ms()).isGreaterThan(few.meanMs());
    }
}
