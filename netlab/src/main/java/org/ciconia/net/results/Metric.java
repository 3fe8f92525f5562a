package org.ciconia.net.results;

import java.util.Locale;

/** What a reading can hold. Those that end in BACK are the B to A half of a test in both directions. */
public enum Metric {
    MBPS,
    MBPS_BACK,
    SENT_MBPS,
    SENT,
    LOST,
    SENT_BACK,
    LOST_BACK,
    MSS,
    RETRANSMITS,
    CPU_PERCENT,
    PER_SECOND,
    RTT_MS,
    RTT_MEDIAN_MS,
    RTT_MOST_MS,
    JITTER_MS,
    JITTER_MOST_MS,
    LATE,
    DUPLICATES,
    LOSS_BURSTS,
    IN_LOSS_BURSTS,
    LONGEST_LOSS_BURST,
    SENT_LATE,
    MARKED_SENT,
    MARKED_LOST,
    LOGIN_MS,
    LOGIN_MOST_MS,
    KNEE,
    KNEE_LOW,
    KNEE_HIGH;

    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }
}
