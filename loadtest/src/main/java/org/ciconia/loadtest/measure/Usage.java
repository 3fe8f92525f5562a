package org.ciconia.loadtest.measure;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a step cost.
 *
 * @param cpuSeconds by process
 * @param machineBusy the share of the generator's machine that was in use, by anything
 * @param busiestLoop the share of a core that the generator's busiest event loop used, or of all its cores if that is more
 * @param collecting the share of the time that the generator's collector took
 * @param outOfUsers whether the step was cut short because every virtual user was busy
 * @param partLimit in a merged step, why one of the generators was the limit
 */
public record Usage(
        Map<String, Double> cpuSeconds,
        double machineBusy,
        double busiestLoop,
        double collecting,
        boolean outOfUsers,
        @Nullable String partLimit) {
    public static final String GENERATOR = "generator";
    public static final Usage NONE = new Usage(Map.of(), 0, 0, 0, false, null);

    /** The CPU time of all but the generator. */
    public double targetSeconds() {
        return cpuSeconds.entrySet().stream()
                .filter(used -> !used.getKey().equals(GENERATOR))
                .mapToDouble(Map.Entry::getValue)
                .sum();
    }
}
