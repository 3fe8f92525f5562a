package org.ciconia.loadtest.measure;

import java.util.Locale;

/** Why a step was held. */
public enum Phase {
    WARM_UP,
    SEARCH,
    MEASURE,
    /** An overload or the lowest rate once more, to see whether the system drifted. */
    REPEAT;

    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
