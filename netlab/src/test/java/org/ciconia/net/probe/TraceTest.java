package org.ciconia.net.probe;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.ciconia.net.results.Figures;
import org.ciconia.net.results.Metric;
import org.junit.jupiter.api.Test;

class TraceTest {
    /**
     * Two bursts, sent at 0 and 50 ms. The reflector's clock is 1,000 ms ahead, and it holds each probe for 2 ms. Probes
     * 2 and 3 are lost, 6 comes after 7, and 8 comes twice.
     */
    private static final Figures FIGURES = new Trace(
                    10,
                    List.of(
                            back(0, 22),
                            back(1, 23),
                            back(4, 26),
                            back(5, 72),
                            back(7, 74),
                            back(6, 80),
                            back(8, 81),
                            back(8, 90),
                            back(9, 92)))
            .figures();

    @Test
    void roundTripsLeaveOutTheReflectorsTime() {
        // 20, 21, 24, 20, 22, 28, 29 and 40.
        assertThat(FIGURES.values())
                .containsEntry(Metric.RTT_MS, 25.5)
                .containsEntry(Metric.RTT_MEDIAN_MS, 23.0)
                .containsEntry(Metric.RTT_MOST_MS, 40.0);
    }

    @Test
    void jitterIsTakenFromTheNextLowerNumberThatHasCome() {
        // 1, 3, -4, 2, 8 (probe 6 from 5), 7 (probe 8 from 7) and 11: 36 over 7.
        assertThat(FIGURES.values()).containsEntry(Metric.JITTER_MS, 5.1429).containsEntry(Metric.JITTER_MOST_MS, 11.0);
    }

    @Test
    void aLatePacketMakesALossBurstAndNoLoss() {
        assertThat(FIGURES.values())
                .containsAllEntriesOf(Map.of(
                        Metric.LOSS_BURSTS,
                        2.0,
                        Metric.IN_LOSS_BURSTS,
                        3.0,
                        Metric.LONGEST_LOSS_BURST,
                        2.0,
                        Metric.LOST,
                        2.0,
                        Metric.LATE,
                        1.0,
                        Metric.DUPLICATES,
                        1.0));
    }

    private static Trace.Echo back(int number, double at) {
        return new Trace.Echo(number, number < 5 ? 0 : 50, 1010, 1012, at);
    }
}
