package org.ciconia.loadtest.report;

import java.util.List;
import org.ciconia.loadtest.measure.Reading;
import org.ciconia.loadtest.measure.Usage;

/**
 * What one process spends on each login.
 *
 * @param testOnly whether it would not exist in production
 */
public record CpuRow(String process, double msEach, boolean testOnly) {
    static List<CpuRow> of(List<Reading> readings) {
        return readings.stream()
                .flatMap(reading -> reading.step().usage().cpuSeconds().keySet().stream())
                .distinct()
                .map(process -> of(
                        process,
                        readings.stream()
                                .filter(reading ->
                                        reading.step().usage().cpuSeconds().containsKey(process))
                                .toList()))
                .toList();
    }

    private static CpuRow of(String process, List<Reading> readings) {
        double seconds = readings.stream()
                .mapToDouble(reading -> reading.step().usage().cpuSeconds().getOrDefault(process, 0.0))
                .sum();
        return new CpuRow(
                process,
                1000
                        * seconds
                        / Math.max(1, readings.stream().mapToInt(Reading::count).sum()),
                process.equals(Usage.GENERATOR) || process.contains("mock"));
    }
}
