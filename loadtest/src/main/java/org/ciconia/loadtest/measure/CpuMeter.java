package org.ciconia.loadtest.measure;

import java.util.OptionalDouble;

/** The CPU time that one program has used so far. */
public interface CpuMeter {
    String name();

    /** Empty if it cannot be read just now. */
    OptionalDouble seconds();
}
