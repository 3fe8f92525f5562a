package org.ciconia.net.results;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** One line of a run's journal. A failed one has no figures. */
public record Reading(Trial trial, Instant at, @Nullable String failure, Figures figures) {
    private static final double KEEPING_UP = 0.95;
    private static final double BUSY_PERCENT = 90;

    public double get(Metric metric) {
        return figures.get(metric);
    }

    public boolean worked() {
        return failure == null;
    }

    /** Returns the share of packets that arrived, from 0 to 1. */
    public double delivery() {
        return 1 - get(Metric.LOST) / get(Metric.SENT);
    }

    /** Whether it measured a host, and not the path. */
    public boolean senderLimited() {
        return get(Metric.SENT_MBPS) < KEEPING_UP * trial.mbps()
                || (trial.test() == Trial.Test.TCP && get(Metric.CPU_PERCENT) > BUSY_PERCENT)
                || get(Metric.SENT_LATE) > (1 - KEEPING_UP) * get(Metric.SENT);
    }
}
