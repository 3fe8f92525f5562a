package org.ciconia.loadtest.knee;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** What a run can say about the knee. */
public enum Verdict {
    FOUND,
    NOT_REACHED,
    GENERATOR_LIMITED,
    UNSTABLE,
    TOO_FEW_SAMPLES;

    @JsonValue
    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
