package org.ciconia.loadtest.measure;

/** Something that can offer load: Gatling, or a simulated queue. */
public interface Generator {
    /** Offers the load, then waits until all of it has ended. */
    Step hold(Load load);

    /** Returns the seconds on this generator's clock, which a simulation advances by itself. */
    double now();
}
