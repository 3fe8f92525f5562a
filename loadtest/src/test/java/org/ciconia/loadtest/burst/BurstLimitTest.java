package org.ciconia.loadtest.burst;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.ciconia.loadtest.measure.GeneratorLimit;
import org.junit.jupiter.api.Test;

class BurstLimitTest {
    private static Burst burst(int size, double msEach) {
        return burst(size, msEach, 0, null, false);
    }

    private static Burst burst(int size, double msEach, int failed, String cause, boolean generator) {
        return new Burst(size, size * msEach, 1.0, 1.0, 1.0, size, failed, cause, generator);
    }

    @Test
    void timeThatGrowsInStepWithTheSizeIsNoBend() {
        BurstLimit limit = BurstLimit.in(List.of(burst(1, 5), burst(100, 0.3), burst(12_000, 0.35, 0, null, true)));

        assertThat(limit.bendsAt()).isNull();
        assertThat(limit.failsAt()).isNull();
        assertThat(limit.gaveWay()).isNull();
        assertThat(limit.summary()).contains("did not bend up to 12000", "the generator set the pace");
    }

    @Test
    void findsTheBendAndTheFailure() {
        BurstLimit limit = BurstLimit.in(List.of(
                burst(100, 0.3),
                burst(800, 0.25),
                burst(6000, 0.7, 5, "timed out", false),
                burst(9000, 1, 900, "timed out", false)));

        assertThat(limit.bendsAt()).isEqualTo(6000);
        assertThat(limit.failsAt()).isEqualTo(9000);
        assertThat(limit.gaveWay()).isEqualTo("target");
        assertThat(limit.summary()).contains("900 of 9000: timed out");
    }

    @Test
    void aGeneratorWithoutFilesSaysNothingAboutTheTarget() {
        BurstLimit limit =
                BurstLimit.in(List.of(burst(100, 0.3), burst(1600, 0.3, 600, GeneratorLimit.OUT_OF_FILES, true)));

        assertThat(limit.gaveWay()).isEqualTo("generator");
        assertThat(limit.summary()).contains("the target's own limit is not known");
    }

    @Test
    void smallBurstsClaimNothing() {
        assertThat(BurstLimit.in(List.of(burst(1, 1), burst(10, 9))).summary()).contains("too small or too few");
    }
}
