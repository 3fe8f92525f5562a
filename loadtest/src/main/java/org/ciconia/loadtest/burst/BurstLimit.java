package org.ciconia.loadtest.burst;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.ciconia.common.Statistics;
import org.ciconia.loadtest.measure.Usage;
import org.jspecify.annotations.Nullable;

/**
 * Where rising bursts met a limit. A burst of twice the size takes twice as long on any machine, so that alone is no bend.
 *
 * @param bendsAt the first size at which each request cost twice as much as in the smaller bursts
 * @param failsAt the first size at which over 1% of the requests failed
 * @param gaveWay {@code generator} or {@code target}, at the failure or else at the bend; absent if that is not known
 */
public record BurstLimit(
        @Nullable Integer bendsAt,
        @Nullable Integer failsAt,
        @Nullable String gaveWay,
        String summary) {
    /** In smaller bursts, the round trip outweighs the queue. */
    private static final int LEAST_TO_COMPARE = 100;

    private static final double BENT = 2;

    private static final double FULL = 0.9;

    private enum Side {
        GENERATOR(Usage.GENERATOR, "The generator gave way, so the target's own limit is not known."),
        TARGET("target", "The target, or the path to it, gave way."),
        UNKNOWN(
                null,
                "Both sides shared a full machine, so either may have given way. knee.tier=apache keeps them apart.");

        private final @Nullable String label;
        private final String words;

        Side(@Nullable String label, String words) {
            this.label = label;
            this.words = words;
        }
    }

    public static BurstLimit in(List<Burst> bursts, boolean sharedCores) {
        List<Burst> comparable =
                bursts.stream().filter(BurstLimit::isComparable).toList();
        Optional<Burst> bend = bendIn(comparable);
        Optional<Burst> failure = bursts.stream().filter(Burst::fails).findFirst();
        Optional<Side> side = failure.or(() -> bend).map(burst -> sideAt(burst, sharedCores));
        String bending = bend.map(burst -> "Bursts bend at " + burst.requests() + " requests")
                .orElseGet(() -> comparable.size() > 1
                        ? "Bursts did not bend up to "
                                + comparable.get(comparable.size() - 1).requests() + " requests"
                        : "These bursts are too small or too few to show a bend");
        String failing = failure.map(burst -> ", and fail at " + burst.requests() + " (" + burst.failed() + " of "
                        + burst.sent() + ": " + burst.cause() + "). ")
                .orElse(", and under 1% of each failed. ");
        return new BurstLimit(
                bend.map(Burst::requests).orElse(null),
                failure.map(Burst::requests).orElse(null),
                side.map(found -> found.label).orElse(null),
                bending + failing + side.map(found -> found.words).orElseGet(() -> whoSetThePace(bursts)));
    }

    /** One lost packet can slow one burst, so a bend must hold for every larger size. */
    private static Optional<Burst> bendIn(List<Burst> bursts) {
        return IntStream.range(1, bursts.size())
                .filter(first -> {
                    double usual =
                            Statistics.median(bursts.subList(0, first).stream().mapToDouble(BurstLimit::costOf));
                    return bursts.stream().skip(first).allMatch(burst -> costOf(burst) > BENT * usual);
                })
                .mapToObj(bursts::get)
                .findFirst();
    }

    /** The mean of a burst that failed is only that of its survivors. */
    private static boolean isComparable(Burst burst) {
        return burst.requests() >= LEAST_TO_COMPARE && !burst.fails();
    }

    private static double costOf(Burst burst) {
        return requireNonNull(burst.totalMs()) / burst.requests();
    }

    private static Side sideAt(Burst burst, boolean sharedCores) {
        if (burst.generatorLimited()) {
            return Side.GENERATOR;
        }
        boolean crowded = sharedCores && requireNonNullElse(burst.machineBusy(), 0.0) >= FULL;
        return crowded && !Burst.isTargetsWord(burst.cause()) ? Side.UNKNOWN : Side.TARGET;
    }

    private static String whoSetThePace(List<Burst> bursts) {
        Burst largest = bursts.get(bursts.size() - 1);
        return isComparable(largest) && largest.generatorLimited()
                ? "Neither side gave way, but the generator set the pace, so the target may be quicker than these times."
                : "Neither side gave way.";
    }
}
