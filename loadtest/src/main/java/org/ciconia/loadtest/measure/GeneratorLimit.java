package org.ciconia.loadtest.measure;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The signs that a step measured the generator, and not its target. */
public final class GeneratorLimit {
    public static final String OUT_OF_PORTS = "out of local ports";
    public static final String OUT_OF_FILES = "out of file descriptors";
    public static final double BUSY_LOOP = 0.8;

    private static final double HARMLESS_LAG = 0.002;
    private static final double LAG_SHARE = 0.15;
    private static final double COLLECTING_SHARE = 0.1;

    private static final int LEAST_TO_COMPARE = 30;

    private GeneratorLimit() {}

    public static boolean isShortage(@Nullable String failure) {
        return OUT_OF_PORTS.equals(failure) || OUT_OF_FILES.equals(failure);
    }

    static Optional<String> in(Step step, double meanLag, double meanTime) {
        Usage usage = step.usage();
        if (usage.partLimit() != null) {
            return Optional.of(usage.partLimit());
        }
        Optional<String> shortage = step.samples().stream()
                .map(Sample::failure)
                .filter(GeneratorLimit::isShortage)
                .findFirst();
        if (shortage.isPresent()) {
            return shortage.map(cause -> "it ran " + cause);
        }
        if (meanLag > HARMLESS_LAG && meanLag > LAG_SHARE * meanTime) {
            return Optional.of("its starts lagged the plan by " + Math.round(1000 * meanLag) + " ms on average");
        }
        if (usage.busiestLoop() > BUSY_LOOP) {
            return Optional.of(
                    "its busiest event loop or core was " + Math.round(100 * usage.busiestLoop()) + "% busy");
        }
        if (usage.collecting() > COLLECTING_SHARE) {
            return Optional.of("its garbage collector took " + Math.round(100 * usage.collecting()) + "% of the time");
        }
        return usage.outOfUsers() && !timeDoubled(step.samples())
                ? Optional.of("all its virtual users were busy (raise knee.users)")
                : Optional.empty();
    }

    /** If the time doubled within the step, the users were held by the target's queue and the generator is not at fault. */
    private static boolean timeDoubled(List<Sample> samples) {
        int sixth = samples.size() / 6;
        double first = samples.stream().limit(sixth).mapToDouble(Sample::time).sum();
        return sixth >= LEAST_TO_COMPARE
                && samples.stream()
                                .skip(samples.size() - sixth)
                                .mapToDouble(Sample::time)
                                .sum()
                        > 2 * first;
    }
}
