package org.ciconia.loadtest.measure;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What a step shows once its opening is dropped, since a queue that starts empty flatters the first arrivals. Times
 * are seconds.
 *
 * @param achieved successes a second
 * @param blocks the samples in order of time, cut into a few blocks that are nearly independent
 * @param generatorLimit why this step measured the generator, if it did
 */
public record Reading(
        Step step,
        double achieved,
        double mean,
        double p95,
        double p99,
        List<Block> blocks,
        long failed,
        boolean backlogGrew,
        @Nullable String generatorLimit) {
    private static final double OPENING = 0.15;
    private static final int BLOCKS = 6;

    /**
     * @param seconds the sum of its samples' times
     * @param span the time within which they arrived
     */
    public record Block(int count, double seconds, double span) {}

    public static Reading of(Step step) {
        double end = step.load().seconds();
        double start = OPENING * end;
        List<Sample> kept = step.samples().stream()
                .filter(sample -> sample.planned() >= start)
                .toList();
        double[] times = kept.stream().mapToDouble(Sample::time).sorted().toArray();
        double mean = Arrays.stream(times).average().orElse(0);
        double lag = kept.stream().mapToDouble(Sample::lag).average().orElse(0);
        List<Sample> waits = withoutTravel(step.samples());
        long succeeded = waits.stream()
                .filter(s -> s.ok() && s.end() >= start && s.end() < end)
                .count();
        long before = backlog(waits, start);
        // A steady backlog wanders by about its own square root.
        boolean grew = backlog(waits, end) - before > Math.max(0.05 * kept.size(), 5 + 4 * Math.sqrt((double) before));
        return new Reading(
                step,
                succeeded / (end - start),
                mean,
                percentile(times, 0.95),
                percentile(times, 0.99),
                cut(kept, start, end),
                step.samples().stream().filter(sample -> !sample.ok()).count(),
                grew,
                GeneratorLimit.in(step, lag, mean).orElse(null));
    }

    public Load load() {
        return step.load();
    }

    public double offered() {
        return load().rate();
    }

    public int count() {
        return step.samples().size();
    }

    /** The samples behind its times. */
    public int kept() {
        return blocks.stream().mapToInt(Block::count).sum();
    }

    public double keptSeconds() {
        return (1 - OPENING) * load().seconds();
    }

    public double errorShare() {
        return failed / (double) Math.max(1, count());
    }

    /** One or two failures in a short step are no sign of a limit. */
    public boolean failing(Objective objective) {
        return failed > 2 && errorShare() > objective.errorShare();
    }

    public boolean trusted() {
        return generatorLimit == null;
    }

    public boolean keptUp(Objective objective) {
        return trusted() && !backlogGrew && !failing(objective);
    }

    /** The quickest login's time is taken off all, or a long path that is still filling would look like a backlog. */
    private static List<Sample> withoutTravel(List<Sample> samples) {
        double travel = samples.stream()
                .filter(Sample::ok)
                .mapToDouble(Sample::time)
                .min()
                .orElse(0);
        return samples.stream()
                .map(s -> new Sample(s.planned(), s.lag(), s.time() - travel, s.failure()))
                .toList();
    }

    private static long backlog(List<Sample> samples, double at) {
        return samples.stream()
                .filter(sample -> sample.planned() <= at && sample.end() > at)
                .count();
    }

    private static double percentile(double[] sorted, double share) {
        return sorted.length == 0 ? 0 : sorted[(int) Math.ceil(share * sorted.length) - 1];
    }

    private static List<Block> cut(List<Sample> samples, double start, double end) {
        double span = (end - start) / BLOCKS;
        int[] counts = new int[BLOCKS];
        double[] seconds = new double[BLOCKS];
        for (Sample sample : samples) {
            int block = Math.min(BLOCKS - 1, (int) ((sample.planned() - start) / span));
            counts[block]++;
            seconds[block] += sample.time();
        }
        return IntStream.range(0, BLOCKS)
                .mapToObj(i -> new Block(counts[i], seconds[i], span))
                .toList();
    }
}
