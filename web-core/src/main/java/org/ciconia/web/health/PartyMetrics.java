package org.ciconia.web.health;

/** Metrics that have one value for each party. They are measured at each scrape. */
public interface PartyMetrics {
    void measure(Gauges gauges);

    interface Gauges {
        /** Of several values for one metric and party, the lowest counts. */
        void set(String metric, String party, long value);
    }
}
