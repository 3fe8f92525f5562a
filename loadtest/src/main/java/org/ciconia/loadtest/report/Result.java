package org.ciconia.loadtest.report;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ciconia.loadtest.burst.Burst;
import org.ciconia.loadtest.burst.BurstLimit;
import org.ciconia.loadtest.knee.Analysis;
import org.ciconia.loadtest.knee.Finding;
import org.ciconia.loadtest.knee.Format;
import org.ciconia.loadtest.knee.Interval;
import org.ciconia.loadtest.knee.Verdict;
import org.ciconia.loadtest.measure.Conditions;
import org.ciconia.loadtest.measure.Mix;
import org.ciconia.loadtest.measure.Phase;
import org.ciconia.loadtest.measure.Reading;
import org.jspecify.annotations.Nullable;

/** The content of result.json. With both families, the figures at the top are those of IPv6. */
public record Result(
        int format,
        Verdict verdict,
        String summary,
        String workload,
        String unit,
        String family,
        @Nullable Interval knee,
        @Nullable Double capacity,
        double sustained,
        ObjectiveRate objective,
        @Nullable Comparison comparison,
        @Nullable Bottleneck bottleneck,
        Conditions conditions,
        @Nullable Sizing sizing,
        List<Finding.Fitted> curve,
        List<StepRow> steps,
        List<StepRow> warmUp,
        Map<String, Long> errors,
        List<HopRow> hops,
        List<CpuRow> cpu,
        List<Burst> bursts,
        @Nullable BurstLimit burstLimit,
        Map<String, String> setUp) {
    private static final int FORMAT = 1;

    /** @param rate the highest that met the objective, with every lower one; absent if the lowest did not */
    public record ObjectiveRate(
            double p95Ms, double errorShare, @Nullable Double rate) {}

    public static Result of(Run run, double peak) {
        List<Reading> readings = run.steps().stream().map(Reading::of).toList();
        Analysis analysis = new Analysis(readings, run.mixes().get(0), run.objective());
        Finding finding = analysis.finding();
        Interval knee = finding.knee();
        Comparison comparison = run.mixes().size() == 1
                ? null
                : Comparison.of(finding, new Analysis(readings, Mix.IPV4, run.objective()).finding());

        List<Reading> usable = analysis.usable();
        double top = knee == null ? finding.sustained() : knee.rate();
        List<HopRow> hops = HopRow.of(
                usable.stream()
                        .filter(reading -> reading.offered() == usable.get(0).offered())
                        .toList(),
                underLoad(usable, top));
        List<CpuRow> cpu = CpuRow.of(
                usable.stream().filter(reading -> reading.offered() >= top / 2).toList());

        return new Result(
                FORMAT,
                isBurstsOnly(run) ? Verdict.NOT_REACHED : finding.verdict(),
                summary(run, finding) + (comparison == null ? "" : " " + comparison.sentence()),
                run.workload(),
                run.unit(),
                run.family(),
                knee,
                finding.capacity(),
                finding.sustained(),
                new ObjectiveRate(1000 * run.objective().p95(), run.objective().errorShare(), finding.objectiveRate()),
                comparison,
                knee == null ? null : bottleneck(run, usable, hops, cpu, knee).orElse(null),
                run.conditions(),
                knee == null || run.conditions().caveat().isPresent() ? null : Sizing.of(peak, knee, cpu),
                finding.curve(),
                rows(readings, phase -> phase != Phase.WARM_UP),
                rows(readings, phase -> phase == Phase.WARM_UP),
                errors(run),
                hops,
                cpu,
                run.bursts(),
                run.bursts().isEmpty()
                        ? null
                        : BurstLimit.in(run.bursts(), run.conditions().sharedCores()),
                run.setUp());
    }

    private static Optional<Bottleneck> bottleneck(
            Run run, List<Reading> usable, List<HopRow> hops, List<CpuRow> cpu, Interval knee) {
        Integer own = run.conditions().ownCores();
        double busy = usable.stream()
                .mapToDouble(reading -> reading.step().usage().machineBusy())
                .max()
                .orElse(0);
        return own == null
                ? Bottleneck.of(hops, cpu, knee.rate(), busy, run.unit())
                : Bottleneck.ofTier(hops, cpu, knee.rate(), own, run.unit());
    }

    /** What a peak needs, or why this run cannot say. Only a run with a knee has these words. */
    public String sizingInWords() {
        if (sizing == null || knee == null) {
            return conditions.sharedCores()
                    ? "No sizing: this knee belongs to the machine as much as to the target. To size a deployment, measure one tier alone with knee.tier=node on Linux with two whole cores, or run the kit from another machine."
                    : "No sizing: the warm-up ended before the target's cost was shown to have settled. Raise knee.warm-up.";
        }
        Integer own = conditions.ownCores();
        return "A peak of " + Format.rate(sizing.peak()) + " needs " + sizing.instances()
                + (sizing.instances() == 1 ? " instance" : " instances") + " of this set-up"
                + (own == null ? "" : " with " + own + (own == 1 ? " core" : " cores") + " each") + ", held to "
                + Format.rate(knee.low())
                + ", the low end of the interval. This assumes that instances scale evenly, which was not measured.";
    }

    /** The long waits of an overloaded step would drown what happens at the knee. */
    private static List<Reading> underLoad(List<Reading> usable, double top) {
        List<Reading> high = usable.stream()
                .filter(reading -> reading.offered() >= 0.9 * top)
                .toList();
        List<Reading> steady =
                high.stream().filter(reading -> !reading.backlogGrew()).toList();
        return steady.isEmpty() ? high : steady;
    }

    private static boolean isBurstsOnly(Run run) {
        return run.steps().isEmpty() && !run.bursts().isEmpty();
    }

    private static String summary(Run run, Finding finding) {
        Optional<String> caveat = run.conditions().caveat();
        if (isBurstsOnly(run)) {
            return BurstLimit.in(run.bursts(), run.conditions().sharedCores())
                    .summary()
                    .replaceFirst(
                            "\\. ", caveat.map(words -> ", " + words + ". ").orElse(". "));
        }
        Interval knee = finding.knee();
        return knee == null
                ? "No knee" + caveat.map(words -> ", " + words).orElse("") + ". " + finding.reason()
                : caveat.map(words -> Character.toUpperCase(words.charAt(0)) + words.substring(1) + ", the")
                                .orElse("The")
                        + " knee is at " + Format.number(knee.rate()) + " " + run.unit() + "s a second (95% interval "
                        + Format.number(knee.low()) + " to " + Format.number(knee.high()) + ").";
    }

    private static List<StepRow> rows(List<Reading> readings, Predicate<Phase> wanted) {
        return readings.stream()
                .filter(reading -> wanted.test(reading.load().phase()))
                .sorted(Comparator.comparingDouble(
                        reading -> reading.load().phase() == Phase.WARM_UP ? 0 : reading.offered()))
                .map(StepRow::of)
                .toList();
    }

    private static Map<String, Long> errors(Run run) {
        return run.steps().stream()
                .filter(step -> step.load().phase() != Phase.WARM_UP)
                .flatMap(step -> step.samples().stream())
                .flatMap(sample -> Stream.ofNullable(sample.failure()))
                .collect(Collectors.groupingBy(cause -> cause, TreeMap::new, Collectors.counting()));
    }
}
