package org.ciconia.loadtest.report;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.ciconia.common.CommandFailure;
import org.ciconia.loadtest.knee.Format;
import org.ciconia.loadtest.knee.Interval;
import org.ciconia.loadtest.knee.Verdict;
import org.ciconia.loadtest.measure.Conditions;
import org.ciconia.loadtest.options.KitOptions;
import org.ciconia.loadtest.options.Parsers;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * What a pipeline demands of a run.
 *
 * @param baseline read before the run, which may write over its file
 */
public record QualityGate(Optional<Double> atLeast, Optional<Baseline> baseline) {
    /** @param ipv4Knee present if it measured both families */
    public record Baseline(String workload, String family, Interval knee, Optional<Interval> ipv4Knee, int ownCores) {}

    public static QualityGate read(KitOptions given) {
        return new QualityGate(
                given.read("at-least", Parsers.number(0, 100_000)),
                given.path("baseline").map(QualityGate::baselineIn));
    }

    public void requireComparableWith(String workload, String family) {
        baseline.filter(old -> !old.workload().equals(workload) || !old.family().equals(family))
                .ifPresent(old -> {
                    throw new CommandFailure("knee.baseline measured " + old.workload() + " over " + old.family()
                            + ", and this run measures " + workload + " over " + family + ".");
                });
    }

    public void requireComparableWith(Conditions conditions) {
        int cores = requireNonNullElse(conditions.ownCores(), 0);
        baseline.ifPresent(old -> CommandFailure.unless(
                old.ownCores() == cores,
                "in knee.baseline the tier's own cores numbered " + old.ownCores() + ", and now " + cores
                        + ". Set knee.cores."));
    }

    /** Why the run fails, if it does. With both families, each must pass. */
    public Optional<String> complaint(Result result) {
        return complaint(result.verdict(), result.knee(), result.sustained(), baseline.map(Baseline::knee))
                .or(() -> Optional.ofNullable(result.comparison())
                        .map(Comparison::ipv4)
                        .flatMap(ipv4 -> complaint(
                                ipv4.verdict(), ipv4.knee(), ipv4.sustained(), baseline.flatMap(Baseline::ipv4Knee)))
                        .map(complaint -> "over IPv4, " + complaint));
    }

    /** If no knee was found, the highest rate that was sustained is judged in its place. */
    Optional<String> complaint(Verdict verdict, @Nullable Interval knee, double sustained, Optional<Interval> before) {
        if (atLeast.isEmpty() && baseline.isEmpty()) {
            return Optional.empty();
        }
        if (verdict != Verdict.FOUND && verdict != Verdict.NOT_REACHED) {
            return Optional.of("a run with the verdict " + verdict.label() + " proves nothing about the knee.");
        }
        Interval shown = requireNonNullElse(knee, new Interval(sustained, sustained, sustained));
        String found = (knee == null ? "the highest rate offered, " : "the knee, ") + Format.rate(shown.rate());
        return atLeast.filter(least -> shown.rate() < least)
                .map(least -> found + ", is below knee.at-least, " + Format.rate(least) + ".")
                .or(() -> before.filter(old -> Comparison.Ratio.of(shown, old).high() < 1)
                        .map(old -> found + ", is below the baseline's " + Format.rate(old.rate())
                                + " by more than their intervals explain."));
    }

    /** A healthy run that found no knee has shown the highest rate that it kept up with. */
    private static Optional<Interval> shownBy(JsonNode finding) {
        JsonNode knee = finding.path("knee");
        if (knee.path("low").isNumber()) {
            return Optional.of(new Interval(
                    knee.path("rate").asDouble(),
                    knee.path("low").asDouble(),
                    knee.path("high").asDouble()));
        }
        double sustained = finding.path("sustained").asDouble(0);
        return finding.path("verdict").asString("").equals(Verdict.NOT_REACHED.label()) && sustained > 0
                ? Optional.of(new Interval(sustained, sustained, sustained))
                : Optional.empty();
    }

    private static Baseline baselineIn(Path file) {
        try {
            JsonNode result = JsonMapper.shared().readTree(Files.readString(file));
            return new Baseline(
                    result.path("workload").asString("login"),
                    result.path("family").asString("ipv6"),
                    shownBy(result)
                            .orElseThrow(() -> new CommandFailure("knee.baseline: " + file
                                    + " is not a result.json with the verdict found or not-reached.")),
                    shownBy(result.at("/comparison/ipv4")),
                    result.at("/conditions/ownCores").asInt(0));
        } catch (IOException | JacksonException e) {
            throw new CommandFailure("knee.baseline: cannot read " + file + " as JSON.", e);
        }
    }
}
