package org.ciconia.loadtest;

import io.gatling.javaapi.core.PopulationBuilder;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.ciconia.common.CommandFailure;
import org.ciconia.loadtest.burst.Burst;
import org.ciconia.loadtest.burst.Bursts;
import org.ciconia.loadtest.gatling.GatlingGenerator;
import org.ciconia.loadtest.knee.Format;
import org.ciconia.loadtest.knee.Plan;
import org.ciconia.loadtest.knee.Search;
import org.ciconia.loadtest.knee.Settling;
import org.ciconia.loadtest.measure.Conditions;
import org.ciconia.loadtest.measure.Mix;
import org.ciconia.loadtest.measure.Phase;
import org.ciconia.loadtest.measure.Reading;
import org.ciconia.loadtest.measure.Step;
import org.ciconia.loadtest.options.KitOptions;
import org.ciconia.loadtest.options.Pacing;
import org.ciconia.loadtest.options.Parsers;
import org.ciconia.loadtest.report.Merge;
import org.ciconia.loadtest.report.Report;
import org.ciconia.loadtest.report.Run;
import org.ciconia.loadtest.report.StepRow;
import org.ciconia.loadtest.report.TwoRuns;
import org.ciconia.loadtest.subject.LoadTarget;
import org.ciconia.loadtest.subject.LoadTargets;

/** One run of the load kit, from its options to its report. */
public final class LoadKit {
    private final String workload;
    private final LoadTarget subject;
    private final Pacing pacing;
    private final List<Integer> burstSizes;
    private final RunOutput output;
    private final GatlingGenerator generator;
    private final Clock clock;

    private LoadKit(
            String workload,
            LoadTarget subject,
            Pacing pacing,
            List<Integer> burstSizes,
            RunOutput output,
            Clock clock) {
        this.workload = workload;
        this.subject = subject;
        this.pacing = pacing;
        this.burstSizes = burstSizes;
        this.output = output;
        this.generator = new GatlingGenerator(subject, pacing);
        this.clock = clock;
    }

    /** Checks every option, then starts the subject. Empty if the job was a merge or a comparison, which is then done. */
    public static Optional<LoadKit> prepare(KitOptions given, Path work, Clock clock) throws IOException {
        Path out = given.path("out").orElse(work.resolve("knee"));
        if (given.has("compare")) {
            compare(given, out);
            return Optional.empty();
        }
        if (given.has("merge")) {
            merge(given, RunOutput.read(given, out));
            return Optional.empty();
        }
        Path scratch = work.resolve("federation-" + Integer.toHexString(out.hashCode()));
        boolean ownTarget = Stream.of("target", "url", "login").noneMatch(given::has);
        if (ownTarget && given.has("generators")) {
            throw new CommandFailure(
                    "several generators need one running target: knee.target, knee.url or knee.login.");
        }
        LoadTargets.Choice choice = new LoadTargets(given, scratch, clock).choose();
        List<Mix> mixes = given.read("family", Parsers::mixes).orElse(List.of(choice.ipv6() ? Mix.IPV6 : Mix.IPV4));
        mixes.forEach(mix -> mix.families().forEach(choice.hosts()::pinnedTo));
        boolean burstsOnly = choice.kind().equals("bursts");
        if (burstsOnly && (mixes.size() > 1 || mixes.get(0).families().size() > 1)) {
            throw new CommandFailure("bursts take knee.family=ipv6 or ipv4.");
        }
        // Bursts have neither a pace nor a knee, so options about those are left over and refused.
        KitOptions forRamp = burstsOnly ? new KitOptions(Map.of(), work) : given;
        Pacing pacing = Pacing.read(forRamp, mixes, choice.kind().startsWith(LoadTargets.TIER));
        RunOutput output = RunOutput.read(forRamp, out);
        List<Integer> sizes = choice.hasPage()
                ? given.read("bursts", text -> Parsers.list(text, Parsers.count(20_000)))
                        .orElse(Bursts.DEFAULT_SIZES)
                : List.of();
        given.refuseUnread();
        output.gate().requireComparableWith(choice.kind(), Run.family(mixes));
        output.clear();
        LoadTarget target = choice.start().get();
        output.gate().requireComparableWith(target.conditions());
        return Optional.of(new LoadKit(
                choice.kind(), target, pacing, sizes.stream().sorted().toList(), output, clock));
    }

    private static void merge(KitOptions given, RunOutput output) throws IOException {
        List<Path> folders = given.paths("merge");
        given.refuseUnread();
        if (folders.size() > 1 && folders.contains(output.folder())) {
            throw new CommandFailure("the merged run would replace one of its parts. Name another knee.out.");
        }
        Run run = Merge.of(folders);
        output.gate().requireComparableWith(run.workload(), run.family());
        Files.createDirectories(output.folder());
        output.deliver(run);
    }

    private static void compare(KitOptions given, Path out) throws IOException {
        List<Path> folders = given.paths("compare");
        given.refuseUnread();
        CommandFailure.unless(folders.size() == 2, "knee.compare takes the folders of two runs.");
        TwoRuns runs = TwoRuns.in(folders.get(0), folders.get(1));
        Path page = Report.write(runs, Files.createDirectories(out));
        System.out.println("\n" + runs.summary());
        runs.greatestChange().ifPresent(System.out::println);
        System.out.println("Report: " + page + "\n");
    }

    public List<PopulationBuilder> populations() {
        return generator.populations();
    }

    /** Call while Gatling runs the populations. */
    public void run() throws IOException {
        if (subject.conditions().sharedCores()) {
            QuickCompiler.only();
        }
        Map<String, String> setUp = setUp();
        setUp.forEach((name, fact) -> System.out.println(name + ": " + fact));
        List<Step> steps = new ArrayList<>();
        Conditions conditions = subject.conditions();
        if (!workload.equals("bursts")) {
            generator.tryOnce();
            if (pacing.warmUpSeconds() > 0) {
                Settling.Outcome warmUp = new Settling(
                                generator,
                                pacing.bounds(),
                                progress("Warming up until the cost settles", pacing.warmUpSeconds()))
                        .run(pacing.warmUpSeconds());
                warmUp.readings().forEach(reading -> steps.add(reading.step()));
                setUp.put("Warm-up", warmUp.words(subject.unit()));
                System.out.println(warmUp.words(subject.unit()) + ".");
                conditions = warmUp.settled() ? conditions : conditions.unsettled();
            }
            ramp().forEach(reading -> steps.add(reading.step()));
        }
        finish(setUp, steps, conditions);
    }

    private void finish(Map<String, String> setUp, List<Step> steps, Conditions conditions) throws IOException {
        if (pacing.plan() != null
                && steps.stream().noneMatch(step -> step.load().phase() == Phase.REPEAT)) {
            String early =
                    "Ended early, and without the check for drift: a step's backlog had not drained when the next was due";
            setUp.put("Plan", early);
            System.out.println(early + ".");
        }
        Search.Bounds bounds = pacing.bounds();
        Function<List<Burst>, Run> run = bursts -> new Run(
                workload,
                subject.unit(),
                bounds.mixes(),
                bounds.objective(),
                pacing.plan(),
                setUp,
                steps,
                bursts,
                conditions);
        if (!steps.isEmpty()) {
            // The ramp's results are written now, so that a failure during the bursts cannot lose them.
            output.write(run.apply(List.of()));
        }
        output.deliver(run.apply(bursts(!steps.isEmpty())));
    }

    private List<Reading> ramp() {
        Plan plan = pacing.plan();
        double seconds = plan == null
                ? pacing.bounds().budgetSeconds()
                : plan.seconds(pacing.bounds().mixes());
        Consumer<Reading> progress = progress("Measuring", seconds);
        return plan == null
                ? new Search(generator, pacing.bounds(), progress).run()
                : plan.run(generator, pacing.bounds().mixes(), clock, progress);
    }

    private Consumer<Reading> progress(String title, double seconds) {
        double began = generator.now();
        System.out.println("\n" + title + "\n time   left  " + StepRow.HEADING);
        return reading -> System.out.printf(
                Locale.ROOT,
                "%4.0fs  %4.0fs  %s%n",
                generator.now() - began,
                Math.max(0, seconds - (generator.now() - began)),
                StepRow.of(reading).line());
    }

    /** @param extra true after a ramp, where a failure of the bursts is reported but does not fail the run */
    private List<Burst> bursts(boolean extra) throws IOException {
        URI page = subject.page();
        if (page == null) {
            return List.of();
        }
        System.out.println(
                "\nBursts on " + page.getRawPath() + "\n     N  total ms  connection  processing   waiting  failed");
        try (Bursts bursts =
                new Bursts(page, pacing.bounds().mixes().get(0).families().get(0))) {
            return bursts.run(
                    burstSizes,
                    burst -> System.out.println(String.format(
                            "%6s %9s %11s %11s %9s %7s", burst.cells().toArray())));
        } catch (CommandFailure failure) {
            if (!extra) {
                throw failure;
            }
            System.out.println("No bursts: " + failure.getMessage());
            return List.of();
        }
    }

    private Map<String, String> setUp() {
        Map<String, String> facts = new LinkedHashMap<>(subject.setUp());
        facts.put("Family", Run.family(pacing.bounds().mixes()));
        facts.put(
                "Connections",
                "HTTP/1.1, " + (pacing.reuse() ? "shared by all virtual users" : "new for each " + subject.unit()));
        if (pacing.plan() == null && !workload.equals("bursts")) {
            facts.put(
                    "Search",
                    Math.round(pacing.bounds().budgetSeconds()) + " s, up to "
                            + Format.rate(pacing.bounds().highestRate()));
        }
        int cores = Runtime.getRuntime().availableProcessors();
        facts.put(
                "Generator",
                (cores == 1 ? "1 core, " : cores + " cores, ") + System.getProperty("os.name") + " "
                        + System.getProperty("os.arch") + ", Java " + Runtime.version());
        facts.put("Started", clock.instant().truncatedTo(ChronoUnit.SECONDS).toString());
        return facts;
    }
}
