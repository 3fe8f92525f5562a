package org.ciconia.net.results;

import java.util.Map;

/**
 * What a folder of results is about.
 *
 * @param setUp facts for the reader. A run resumes only if they are the same.
 * @param overhead the bytes that tunnels add to each packet
 * @param zone in which hours of the day are counted
 * @param tolerance the loss, in percent, that still counts as none
 */
public record Run(
        int format, Kind kind, String name, Map<String, String> setUp, int overhead, String zone, double tolerance) {
    public static final int FORMAT = 1;

    public Run named(String other) {
        return new Run(format, kind, other, setUp, overhead, zone, tolerance);
    }

    public enum Kind {
        CAMPAIGN,
        SWEEP,
        PROBE,
        FIREWALL,
        LOGIN
    }
}
