package org.ciconia.loadtest.measure;

import java.util.List;

/** One rate, held for a time. */
public record Step(double offered, double seconds, List<Sample> samples) {
    /** Logins a second that ended well before the step did. */
    public double achieved() {
        return samples.stream()
                        .filter(s -> s.ok() && s.planned() + s.time() <= seconds)
                        .count()
                / seconds;
    }

    public double meanMs() {
        return 1000 * samples.stream().mapToDouble(Sample::time).average().orElse(0);
    }

    public long failed() {
        return samples.stream().filter(sample -> !sample.ok()).count();
    }

    public boolean saturated() {
        return achieved() * seconds < 0.9 * samples.size();
    }
}
