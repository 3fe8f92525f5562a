package org.ciconia.net.sweep;

import java.util.Comparator;
import java.util.Optional;
import org.ciconia.net.results.Figures;
import org.ciconia.net.results.Metric;
import org.ciconia.net.results.Reading;
import org.ciconia.net.results.Readings;

/** The highest rate that arrives whole, as in RFC 2544. */
public record LossFree(double tolerancePercent) {
    private static final double JUST_BELOW = 0.95;

    /** An overload suggests what the path can carry, so the first two tries stand on either side of that. Halving follows. */
    public void search(double top, int halvings, java.util.function.DoubleFunction<Reading> trialAt) {
        Reading flood = trialAt.apply(top);
        if (!flood.worked() || holds(flood)) {
            return;
        }
        double low = 0;
        double high = top;
        double rate = flood.get(Metric.MBPS) > 0.02 ? JUST_BELOW * flood.get(Metric.MBPS) : top / 2;
        for (int step = 0; step < halvings + 2 && rate >= 0.01; step++) {
            if (holds(trialAt.apply(rate))) {
                low = rate;
            } else {
                high = rate;
            }
            if (high - low < 0.06 * high) {
                return;
            }
            rate = step == 0 && low > 0 ? 1.06 * low : (low + high) / 2;
        }
    }

    public boolean holds(Reading reading) {
        return 100 * reading.get(Metric.LOST) <= tolerancePercent * reading.get(Metric.SENT);
    }

    public Optional<Reading> best(Readings trials) {
        return trials.worked().stream()
                .filter(this::holds)
                .max(Comparator.comparing(reading -> reading.get(Metric.MBPS)));
    }

    public double mbps(Readings trials) {
        return best(trials).map(reading -> reading.get(Metric.MBPS)).orElse(Double.NaN);
    }

    /** If no trial lost anything, the path's own limit is higher. */
    public String words(Readings trials) {
        return best(trials)
                .map(reading -> (trials.worked().stream().allMatch(this::holds) ? "at least " : "")
                        + Figures.format(reading.get(Metric.MBPS)))
                .orElse(trials.worked().isEmpty() ? "" : "none");
    }
}
