package org.ciconia.loadtest.report;

import java.util.Locale;
import org.ciconia.loadtest.measure.Load;
import org.ciconia.loadtest.measure.Reading;
import org.jspecify.annotations.Nullable;

/** One step in result.json. */
public record StepRow(
        String phase,
        String family,
        double offered,
        double achieved,
        double meanMs,
        double p95Ms,
        double p99Ms,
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
                reading.achieved(),
                1000 * reading.mean(),
                1000 * reading.p95(),
                1000 * reading.p99(),
                reading.count(),
                reading.failed(),
                load.seconds(),
                reading.backlogGrew(),
                reading.generatorLimit());
    }

    public String remark() {
        return generatorLimit != null ? "generator: " + generatorLimit : backlogGrew ? "backlog grew" : "";
    }

    public String line() {
        return String.format(
                        Locale.ROOT,
                        "%-9s %-6s %10.1f %11.1f %9.1f %9.1f %7d  %s",
                        phase,
                        family,
                        offered,
                        achieved,
                        meanMs,
                        p95Ms,
                        failed,
                        remark())
                .stripTrailing();
    }
}
