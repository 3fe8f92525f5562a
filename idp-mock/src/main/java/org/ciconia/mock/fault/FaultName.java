package org.ciconia.mock.fault;

import java.util.Locale;
import java.util.stream.Stream;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.identity.problem.Refusal;

/** How a fault is written in commands and forms, such as {@code wrong-key}. */
public final class FaultName {
    private FaultName() {}

    public static String of(Enum<?> fault) {
        return fault.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public static <F extends Enum<F>> F find(String name, F[] faults) {
        return Stream.of(faults)
                .filter(fault -> of(fault).equalsIgnoreCase(name.strip().replaceAll("[_ ]", "-")))
                .findFirst()
                .orElseThrow(() -> new InvalidInput("'" + Refusal.oneLine(name) + "' is not one of "
                        + Stream.of(faults).map(FaultName::of).toList() + "."));
    }
}
