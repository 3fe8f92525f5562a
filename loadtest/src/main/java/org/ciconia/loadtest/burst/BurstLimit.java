package org.ciconia.loadtest.burst;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.ciconia.common.Statistics;
import org.ciconia.loadtest.measure.Usage;
import org.jspecify.annotations.Nullable;

/**
 * Where rising bursts met a limit. A burst of twice the size takes twice as long on any machine, so that alone is no bend.
 *
 * @param bendsAt the first size at which each request cost twice as much as in the smaller bursts
 * @param failsAt the first size at which over 1% of the requests failed
 * @param gaveWay {@code generator} or {@code target}, at the failure or else at the bend
 */
public record BurstLimit(
        @Nullable Integer bendsAt,
        @Nullable Integer failsAt,
        @Nullable String gaveWay,
        String summary) {
    /** In smaller bursts, the round trip outweighs the queue. */
    private static final int LEAST_TO_COMPARE = 100;

    private static final double BENT = 2;

    public static BurstLimit in(List<Burst> bursts) {
        Optional<Burst> bend =
                bursts.stream().filter(burst -> isBent(burst, bursts)).findFirst();
        Optional<Burst> failure = bursts.stream().filter(Burst::fails).findFirst();
        Optional<Burst> limit = failure.or(() -> bend);
        int largest = bursts.get(bursts.size() - 1).requests();
        String bending = bend.map(burst -> "Bursts bend at " + burst.requests() + " requests")
                .orElse(
                        bursts.stream().filter(BurstLimit::isComparable).count() > 1
                                ? "Bursts did not bend up to " + largest + " requests"
                                : "These bursts are too small or too few to show a bend");
        String failing = failure.map(burst -> ", and fail at " + burst.requests() + " (" + burst.failed() + " of "
                        + burst.sent() + ": " + burst.cause() + "). ")
                .orElse(", and under 1% of each failed. ");
        return new BurstLimit(
                bend.map(Burst::requests).orElse(null),
                failure.map(Burst::requests).orElse(null),
                limit.map(burst -> burst.generatorLimited() ? Usage.GENERATOR : "target")
                        .orElse(null),
                bending + failing + limit.map(BurstLimit::whoGaveWay).orElseGet(() -> whoSetThePace(bursts)));
    }

    private static boolean isBent(Burst burst, List<Burst> all) {
        double[] smaller = all.stream()
                .filter(other -> isComparable(other) && other.requests() < burst.requests())
                .mapToDouble(BurstLimit::costOf)
                .toArray();
        return isComparable(burst)
                && smaller.length > 0
                && costOf(burst) > BENT * Statistics.median(Arrays.stream(smaller));
    }

    private static boolean isComparable(Burst burst) {
        return burst.requests() >= LEAST_TO_COMPARE && burst.totalMs() != null;
    }

    private static double costOf(Burst burst) {
        return requireNonNull(burst.totalMs()) / burst.requests();
    }

    private static String whoGaveWay(Burst burst) {
        return burst.generatorLimited()
                ? "The generator gave way, so the target's own limit is not known."
                : "The target, or the path to it, gave way: the generator had time to spare.";
    }

    private static String whoSetThePace(List<Burst> bursts) {
        Burst largest = bursts.get(bursts.size() - 1);
        return isComparable(largest) && largest.generatorLimited()
                ? "Neither side gave way, but the generator set the pace, so the target may be quicker than these times."
                : "Neither side gave way.";
    }
}
