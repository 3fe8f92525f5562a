package org.ciconia.loadtest.report;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ciconia.common.CommandFailure;
import org.ciconia.loadtest.knee.Plan;
import org.ciconia.loadtest.measure.Conditions;
import org.ciconia.loadtest.measure.HopTime;
import org.ciconia.loadtest.measure.Load;
import org.ciconia.loadtest.measure.Reading;
import org.ciconia.loadtest.measure.Sample;
import org.ciconia.loadtest.measure.Step;
import org.ciconia.loadtest.measure.Usage;
import org.ciconia.loadtest.subject.LoadTargets;
import org.jspecify.annotations.Nullable;

/** Makes one run of what several generators recorded of one plan. */
public final class Merge {
    private Merge() {}

    public static Run of(List<Path> folders) {
        List<RunFiles.Stored> stored = folders.stream().map(RunFiles::read).toList();
        List<Run> runs = stored.stream().map(RunFiles.Stored::run).toList();
        Run first = runs.get(0);
        Plan plan = first.plan();
        if (runs.stream()
                .anyMatch(run -> !Objects.equals(run.plan(), plan)
                        || !run.mixes().equals(first.mixes())
                        || !Objects.equals(
                                run.setUp().get(LoadTargets.WORKLOAD),
                                first.setUp().get(LoadTargets.WORKLOAD)))) {
            throw new CommandFailure(
                    "knee.merge: these runs did not follow one plan, with the same workload, target, family, rates, step and start.");
        }
        int generators = plan == null ? 1 : plan.generators();
        long distinct = stored.stream().map(RunFiles.Stored::id).distinct().count();
        if (distinct != generators || runs.size() != generators) {
            throw new CommandFailure("knee.merge: the plan is for " + generators
                    + " generators, each to be named once, and " + distinct + " different ones were named.");
        }
        int common = runs.stream().mapToInt(run -> run.steps().size()).min().orElse(0);
        Map<String, String> setUp = new LinkedHashMap<>(first.setUp());
        setUp.put("Generators", String.valueOf(generators));
        List<Step> steps = IntStream.range(0, common)
                .mapToObj(i -> runs.stream()
                        .map(run -> run.steps().get(i))
                        .reduce(Merge::plus)
                        .orElseThrow())
                .toList();
        return new Run(
                first.workload(),
                first.unit(),
                first.mixes(),
                first.objective(),
                null,
                setUp,
                steps,
                first.bursts(),
                runs.stream().anyMatch(run -> run.conditions().sharedCores()) ? Conditions.SHARED : first.conditions());
    }

    private static Step plus(Step one, Step other) {
        Load load = new Load(
                one.load().phase(),
                one.load().mix(),
                one.load().rate() + other.load().rate(),
                Math.min(one.load().seconds(), other.load().seconds()));
        List<Sample> samples = Stream.concat(one.samples().stream(), other.samples().stream())
                .sorted(Comparator.comparingDouble(Sample::planned))
                .toList();
        Map<String, HopTime> hops = new LinkedHashMap<>();
        Stream.concat(one.hops().stream(), other.hops().stream())
                .forEach(hop -> hops.merge(hop.name(), hop, HopTime::plus));
        // Pooled samples would hide the lag of one generator among several.
        String limit = Stream.of(one, other)
                .flatMap(part -> Stream.ofNullable(Reading.of(part).generatorLimit()))
                .findFirst()
                .orElse(null);
        return new Step(load, samples, List.copyOf(hops.values()), plus(one.usage(), other.usage(), limit));
    }

    /** The generators' own CPU is added up. The target's is not, since each generator measured the same processes. */
    private static Usage plus(Usage one, Usage other, @Nullable String limit) {
        Map<String, Double> cpu = new LinkedHashMap<>(one.cpuSeconds());
        other.cpuSeconds()
                .forEach((name, seconds) ->
                        cpu.merge(name, seconds, name.equals(Usage.GENERATOR) ? Double::sum : Double::max));
        return new Usage(
                cpu,
                Math.max(one.machineBusy(), other.machineBusy()),
                Math.max(one.busiestLoop(), other.busiestLoop()),
                Math.max(one.collecting(), other.collecting()),
                one.outOfUsers() || other.outOfUsers(),
                limit);
    }
}
