package org.ciconia.devkit.bench;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** The CPU time that a process and its children have used since this was made. */
final class FamilyCpu {
    private final ProcessHandle parent;
    private final Map<Long, Duration> latest = new HashMap<>();
    private final double before;

    FamilyCpu(ProcessHandle parent) {
        this.parent = parent;
        this.before = sample();
    }

    double millis() {
        return sample() - before;
    }

    /** A child that ends, such as a vacuum's worker, counts up to the last call of this. Returns the total in milliseconds. */
    double sample() {
        Stream.concat(Stream.of(parent), parent.descendants())
                .forEach(process ->
                        process.info().totalCpuDuration().ifPresent(used -> latest.put(process.pid(), used)));
        return latest.values().stream().mapToLong(Duration::toNanos).sum() / 1e6;
    }
}
