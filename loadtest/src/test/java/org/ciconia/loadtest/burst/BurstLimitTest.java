package org.ciconia.loadtest.burst;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.ciconia.loadtest.measure.Failures;
import org.ciconia.loadtest.measure.GeneratorLimit;
import org.junit.jupiter.api.Test;

class BurstLimitTest {
    private static Burst burst(int size, double msEach) {
        return burst(size, msEach, 0, null, false);
    }

    private static Burst burst(int size, double msEach, int failed, String cause, boolean generator) {
        return new Burst(size, size * msEach, 1.0, 1.0, 1.0, size, failed, cause, generator, 1.0);
    }

    private static BurstLimit limitIn(List<Burst> bursts) {
        return BurstLimit.in(bursts, false);
    }

    @Test
    void oneSlowBurstIsNoBendAndAFailedOneIsNoEvidence() {
        BurstLimit limit = limitIn(
                List.of(burst(100, 0.3), burst(200, 5), burst(400, 0.3), burst(800, 0.01, 790, "timed out", false)));

        assertThat(limit.bendsAt()).isNull();
        assertThat(limit.summary()).contains("did not bend up to 400");
    }

    @Test
    void onAFullSharedMachineOnlyTheTargetsOwnWordBlamesIt() {
        assertThat(BurstLimit.in(List.of(burst(800, 1, 90, "timed out", false)), true)
                        .gaveWay())
                .isNull();
        assertThat(BurstLimit.in(List.of(burst(800, 1, 90, "HTTP 503", false)), true)
                        .gaveWay())
                .isEqualTo("target");
    }

    @Test
    void aShortageIsFoundBelowNettysWrappers() {
        assertThat(Failures.nameOf(new IllegalStateException(
                        "", new RuntimeException("", new IOException("Too many open files")))))
                .isEqualTo(GeneratorLimit.OUT_OF_FILES);
    }

    @Test
    void timeThatGrowsInStepWithTheSizeIsNoBend() {
        BurstLimit limit = limitIn(List.of(burst(1, 5), burst(100, 0.3), burst(12_000, 0.35, 0, null, true)));

        assertThat(limit.bendsAt()).isNull();
        assertThat(limit.failsAt()).isNull();
        assertThat(limit.gaveWay()).isNull();
        assertThat(limit.summary()).contains("did not bend up to 12000", "the generator set the pace");
    }

    @Test
    void findsTheBendAndTheFailure() {
        BurstLimit limit = limitIn(List.of(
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
        BurstLimit limit = limitIn(List.of(burst(100, 0.3), burst(1600, 0.3, 600, GeneratorLimit.OUT_OF_FILES, true)));

        assertThat(limit.gaveWay()).isEqualTo("generator");
        assertThat(limit.summary()).contains("the target's own limit is not known");
    }

    @Test
    void smallBurstsClaimNothing() {
        assertThat(limitIn(List.of(burst(1, 1), burst(10, 9))).summary()).contains("too small or too few");
    }
}
