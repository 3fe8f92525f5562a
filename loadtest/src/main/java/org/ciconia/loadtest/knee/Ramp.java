package org.ciconia.loadtest.knee;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import org.ciconia.loadtest.measure.Rig;
import org.ciconia.loadtest.measure.Step;

/** Raises the rate in steps until the system no longer keeps up, and prints the steps and the knee. */
public record Ramp(Rig rig, Consumer<String> out) {
    private static final double FIRST_RATE = 5;
    private static final double STEP_SECONDS = 8;
    private static final int MOST_STEPS = 25;

    public void run() {
        out.accept("Warming up");
        for (double rate : new double[] {5, 10, 15, 20, 25, 30}) {
            rig.hold(rate, 15);
        }
        out.accept(" offered/s  achieved/s   mean ms  failed");
        List<Step> steps = new ArrayList<>();
        for (double rate = FIRST_RATE; steps.size() < MOST_STEPS; rate *= 1.3) {
            Step step = rig.hold(rate, STEP_SECONDS);
            steps.add(step);
            out.accept(String.format(
                    Locale.ROOT, "%10.1f %11.1f %9.1f %7d", rate, step.achieved(), step.meanMs(), step.failed()));
            if (step.saturated()) {
                break;
            }
        }
        OptionalDouble knee = HalfLatency.knee(
                steps.stream().mapToDouble(Step::offered).toArray(),
                steps.stream().mapToDouble(Step::meanMs).toArray());
        out.accept(
                knee.isPresent()
                        ? String.format(Locale.ROOT, "Knee: %.0f logins/s", knee.getAsDouble())
                        : "No knee was reached.");
    }
}
