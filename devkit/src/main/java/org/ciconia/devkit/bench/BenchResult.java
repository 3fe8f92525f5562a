package org.ciconia.devkit.bench;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.Collections;
import java.util.List;
import org.ciconia.common.Statistics;
import org.jspecify.annotations.Nullable;

/**
 * One row of the benchmark.
 *
 * @param cpuMsPerLogin the median of the batches, between {@code least} and {@code most}
 * @param settled whether its cost had stopped falling before it was measured
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
record BenchResult(
        double cpuMsPerLogin,
        double least,
        double most,
        @Nullable Double databaseCpuMsPerLogin,
        @Nullable Double residentMiB,
        @Nullable Double restartSeconds,
        @Nullable Integer warmUpLogins,
        @Nullable Boolean settled) {
    static BenchResult ofFloor(List<Double> batches) {
        return new BenchResult(
                median(batches), Collections.min(batches), Collections.max(batches), null, null, null, null, null);
    }

    static double median(List<Double> values) {
        return Statistics.median(values.stream().mapToDouble(Double::doubleValue));
    }
}
