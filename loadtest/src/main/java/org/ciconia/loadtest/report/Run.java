package org.ciconia.loadtest.report;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Map;
import org.ciconia.loadtest.burst.Burst;
import org.ciconia.loadtest.knee.Plan;
import org.ciconia.loadtest.measure.Conditions;
import org.ciconia.loadtest.measure.Mix;
import org.ciconia.loadtest.measure.Objective;
import org.ciconia.loadtest.measure.Step;
import org.jspecify.annotations.Nullable;

/**
 * Everything that a run measured. A report is a function of this.
 *
 * @param workload the value of knee.workload
 * @param unit what one sample is, in the singular
 * @param plan absent if the rates were searched for
 */
public record Run(
        String workload,
        String unit,
        List<Mix> mixes,
        Objective objective,
        @Nullable Plan plan,
        Map<String, String> setUp,
        List<Step> steps,
        List<Burst> bursts,
        Conditions conditions) {
    public Run {
        // The first release did not note them.
        conditions = requireNonNullElse(conditions, Conditions.ELSEWHERE);
    }

    public String family() {
        return family(mixes);
    }

    public static String family(List<Mix> mixes) {
        return mixes.size() > 1 ? "both" : mixes.get(0).name();
    }

    Run with(List<Step> otherSteps) {
        return new Run(workload, unit, mixes, objective, plan, setUp, otherSteps, bursts, conditions);
    }
}
