package org.ciconia.loadtest.report;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.ciconia.common.CommandFailure;
import org.ciconia.loadtest.knee.Format;
import org.ciconia.loadtest.knee.Interval;
import org.ciconia.loadtest.knee.Verdict;
import org.jspecify.annotations.Nullable;

/**
 * The content of comparison.json.
 *
 * @param ratio of the second run's knee to the first's; absent unless both found one
 * @param hops the greatest change first
 */
public record TwoRuns(
        int format,
        String summary,
        Comparison.@Nullable Ratio ratio,
        List<HopChange> hops,
        Result before,
        Result after) {
    private static final int FORMAT = 1;

    /** Times at each run's lowest rate. Near its knee, every run is about as slow as any other. */
    public record HopChange(String server, String request, double beforeMs, double afterMs) {
        public double changeMs() {
            return afterMs - beforeMs;
        }
    }

    /** Both are worked out anew from their samples, so that one method has found both knees. */
    public static TwoRuns in(Path before, Path after) {
        return of(
                Result.of(RunFiles.read(before).run(), 1),
                Result.of(RunFiles.read(after).run(), 1));
    }

    static TwoRuns of(Result before, Result after) {
        CommandFailure.unless(
                before.unit().equals(after.unit())
                        && !before.steps().isEmpty()
                        && !after.steps().isEmpty(),
                "knee.compare needs two runs at rising rates, both of logins or both of requests.");
        Interval first = before.knee();
        Interval second = after.knee();
        Comparison.Ratio ratio = first == null || second == null ? null : Comparison.Ratio.of(second, first);
        List<HopChange> hops = isSound(before) && isSound(after) ? changes(before.hops(), after.hops()) : List.of();
        String summary = ratio == null
                ? "The knees cannot be compared. The first run " + outcome(before) + ", and the second "
                        + outcome(after) + "."
                : sentence(ratio);
        return new TwoRuns(FORMAT, summary + difference(before, after), ratio, hops, before, after);
    }

    private static String difference(Result before, Result after) {
        if (!before.workload().equals(after.workload())) {
            return " The runs did different work: " + before.workload() + " and " + after.workload() + ".";
        }
        return Objects.equals(before.conditions().ownCores(), after.conditions().ownCores())
                ? ""
                : " Their targets had different numbers of cores.";
    }

    private static String sentence(Comparison.Ratio ratio) {
        return String.format(
                Locale.ROOT,
                "The second knee is %.2f times the first (95%% interval %.2f to %.2f).%s",
                ratio.value(),
                ratio.low(),
                ratio.high(),
                ratio.low() <= 1 && 1 <= ratio.high() ? " Chance can explain that." : "");
    }

    private static String outcome(Result result) {
        Interval knee = result.knee();
        if (knee != null) {
            return "has its knee at " + Format.rate(knee.rate());
        }
        return isSound(result)
                ? "kept up with " + Format.rate(result.sustained()) + " without one"
                : "has the verdict " + result.verdict().label();
    }

    private static boolean isSound(Result result) {
        return result.verdict() == Verdict.FOUND || result.verdict() == Verdict.NOT_REACHED;
    }

    private static List<HopChange> changes(List<HopRow> before, List<HopRow> after) {
        return Stream.concat(before.stream(), after.stream())
                .map(hop -> new HopChange(hop.server(), hop.request(), idleMs(hop, before), idleMs(hop, after)))
                .distinct()
                .sorted(Comparator.comparingDouble(hop -> -Math.abs(hop.changeMs())))
                .toList();
    }

    /** A request that a run did not make cost it nothing. */
    private static double idleMs(HopRow like, List<HopRow> hops) {
        return hops.stream()
                .filter(hop ->
                        hop.server().equals(like.server()) && hop.request().equals(like.request()))
                .mapToDouble(HopRow::idleMs)
                .sum();
    }

    public Optional<String> greatestChange() {
        return hops.stream()
                .findFirst()
                .map(hop -> "At the lowest rate, " + hop.request() + " at " + hop.server() + " changed most: from "
                        + Format.number(hop.beforeMs()) + " to " + Format.number(hop.afterMs()) + " ms.");
    }
}
