package org.ciconia.sensors.device;

import java.util.Locale;
import java.util.stream.Stream;
import org.ciconia.identity.problem.InvalidInput;

public enum Kind {
    STATION,
    MOTE;

    public static Kind of(String word) {
        return Stream.of(values())
                .filter(kind -> kind.word().equalsIgnoreCase(word))
                .findFirst()
                .orElseThrow(() -> new InvalidInput("A device's kind is station or mote."));
    }

    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
