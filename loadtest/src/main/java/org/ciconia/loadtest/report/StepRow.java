package org.ciconia.loadtest.report;

import java.util.Locale;
import org.ciconia.loadtest.knee.Format;
import org.ciconia.loadtest.measure.Load;
import org.ciconia.loadtest.measure.Reading;
import org.jspecify.annotations.Nullable;

/** One step in result.json. A figure is absent if the step has too few samples for it. */
public record StepRow(
        String phase,
        String family,
        double offered,
        @Nullable Double achieved,
        @Nullable Double meanMs,
        @Nullable Double p95Ms,
        @Nullable Double p99Ms,
        int count,
        long failed,
        double seconds,
        boolean backlogGrew,
        @Nullable String generatorLimit) {
    public static final String HEADING = "phase     family  offered/s  achieved/s   mean ms    p95 ms  failed";

    public static StepRow of(Reading reading) {
        Load load = reading.load();
        return new StepRow(
                load.phase().label(),
                load.mix().name(),
                load.rate(),
                given(10, reading, reading.achieved()),
                given(10, reading, 1000 * reading.mean()),
                given(20, reading, 1000 * reading.p95()),
                given(100, reading, 1000 * reading.p99()),
                reading.count(),
                reading.failed(),
                load.seconds(),
                reading.backlogGrew(),
                reading.generatorLimit());
    }

    private static @Nullable Double given(int samples, Reading reading, double figure) {
        return reading.kept() < samples ? null : figure;
    }

    public String remark() {
        return generatorLimit != null ? "generator: " + generatorLimit : backlogGrew ? "backlog grew" : "";
    }

    public String line() {
        return String.format(
                        Locale.ROOT,
                        "%-9s %-6s %10.1f %11s %9s %9s %7d  %s",
                        phase,
                        family,
                        offered,
                        Format.figure(achieved),
                        Format.figure(meanMs),
                        Format.figure(p95Ms),
                        failed,
                        remark())
                .stripTrailing();
    }
}
