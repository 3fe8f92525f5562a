package org.ciconia.loadtest.measure;

import java.util.Map;

/**
 * What a step cost.
 *
 * @param cpuSeconds by process
 * @param machineBusy the share of the generator's machine that was in use, by anything
 * @param busiestLoop the share of a core that the generator's busiest event loop used
 * @param collecting the share of the time that the generator's collector took
 * @param outOfUsers whether the step was cut short because every virtual user was busy
 */
public record Usage(
        Map<String, Double> cpuSeconds, double machineBusy, double busiestLoop, double collecting, boolean outOfUsers) {
    public static final String GENERATOR = "generator";
    public static final Usage NONE = new Usage(Map.of(), 0, 0, 0, false);
}
