package org.ciconia.loadtest.measure;

/** Something that can offer load. */
public interface Rig {
    /** Offers random arrivals at this mean rate, then waits until all have ended. */
    Step hold(double rate, double seconds);
}
