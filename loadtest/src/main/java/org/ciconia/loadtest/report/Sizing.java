package org.ciconia.loadtest.report;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.ciconia.loadtest.knee.Interval;

/**
 * What a peak needs, if copies scale evenly. That is an assumption, and the report says so.
 *
 * @param instances copies of the whole measured set-up, each held to the low end of the knee's interval
 * @param cores for each process, at {@link #CORE_LOAD}
 */
public record Sizing(double peak, int instances, Map<String, Double> cores) {
    public static final double CORE_LOAD = 0.7;

    static Sizing of(double peak, Interval knee, List<CpuRow> cpu) {
        Map<String, Double> cores = new LinkedHashMap<>();
        cpu.stream()
                .filter(row -> !row.testOnly())
                .forEach(row -> cores.put(row.process(), peak * row.msEach() / 1000 / CORE_LOAD));
        return new Sizing(peak, (int) Math.ceil(peak / knee.low()), cores);
    }
}
