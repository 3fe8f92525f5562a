package org.ciconia.net.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Map;
import org.ciconia.net.results.Readings;
import org.ciconia.net.results.Run;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** With the figures that the GEN6 pilot published. */
class ComparisonTest {
    @Test
    void twoTunnelsOf56BytesMakeThePublishedFactor() {
        assertThat(Comparison.correction(1230, 112)).isCloseTo(1.086, within(0.0005));
    }

    @ParameterizedTest
    @CsvSource({"7.11, 7.72", "5.10, 5.53", "6.249, 6.786", "3.440, 3.735"})
    void theCorrectedColumn(double measured, double published) {
        assertThat(new Comparison(List.of(side(0, 93.141, 122.3, 0), side(112, measured, 94, 0.24)))
                        .summary()
                        .get("2.tcpAToBMbpsCorrected"))
                .isCloseTo(published, within(0.01));
    }

    @ParameterizedTest
    @CsvSource({"1.454, 97.4, 0.49, 1", "6.6, 97.4, 0.24, 0", "1.454, 400, 0.24, 0", "1.454, 97.4, 2.2, 0"})
    void aCapIsWhatNeitherHeadersNorDelayNorLossExplain(double mbps, double rtt, double loss, int diagnoses) {
        assertThat(new Comparison(List.of(side(112, 7.11, 94, 0.24), side(196, mbps, rtt, loss))).diagnoses())
                .hasSize(diagnoses);
    }

    @Test
    void runsWithoutARateHaveNoCorrectedColumn() {
        Comparison.Side probe = new Comparison.Side(
                new Run(Run.FORMAT, Run.Kind.PROBE, "ssh", Map.of(), 112, "UTC", 0),
                new Readings(List.of()),
                Map.of("rttMs", 94.0));

        assertThat(new Comparison(List.of(probe, probe)).tables().get(0).columns())
                .containsExactly("Figure", "ssh", "ssh");
        assertThat(new Comparison(List.of(side(0, 7, 94, 0), side(112, 7, 94, 0)))
                        .tables()
                        .get(0)
                        .columns())
                .containsExactly("Figure", "path", "path", "corrected, × 1.086");
    }

    private static Comparison.Side side(int overhead, double mbps, double rtt, double loss) {
        return new Comparison.Side(
                new Run(Run.FORMAT, Run.Kind.CAMPAIGN, "path", Map.of(), overhead, "UTC", 0),
                new Readings(List.of()),
                Map.of("tcpAToBMbps", mbps, "rttMs", rtt, "lossAToBPercentLow", loss, "lossAToBPercentHigh", loss));
    }
}
