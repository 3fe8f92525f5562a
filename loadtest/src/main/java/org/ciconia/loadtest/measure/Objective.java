package org.ciconia.loadtest.measure;

/** What counts as good enough: a 95th percentile in seconds, and a share of errors. */
public record Objective(double p95, double errorShare) {
    public boolean isMetBy(Reading reading) {
        return reading.keptUp(this) && reading.p95() <= p95 && reading.errorShare() <= errorShare;
    }
}
