package org.ciconia.loadtest.measure;

/** What counts as good enough: a 95th percentile in seconds, and a share of errors. */
public record Objective(double p95, double errorShare) {
    /** If so many samples all meet a limit, the 95th percentile meets it with 95% confidence. */
    private static final int FOR_P95 = 59;

    public boolean isMissedBy(Reading reading) {
        return !reading.keptUp(this) || reading.p95() > p95 || reading.errorShare() > errorShare;
    }

    /** A step with few samples can miss the objective, but cannot show that it is met. */
    public boolean isMetBy(Reading reading) {
        return !isMissedBy(reading) && reading.kept() >= FOR_P95;
    }
}
