package org.ciconia.sensors.device;

import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.ciconia.identity.problem.InvalidInput;

/** What a mote measures, with its SenML unit and the range outside which a value must be a fault. */
public enum Quantity {
    TEMPERATURE("Cel", -100, 150, Set.of("temperature", "temp", "tem")),
    HUMIDITY("%RH", 0, 100, Set.of("humidity", "hum")),
    LIGHT("lx", 0, 1_000_000, Set.of("light", "illuminance", "lum"));

    private final String unit;
    private final int least;
    private final int most;

    @SuppressWarnings("ImmutableEnumChecker") // Set.of is immutable.
    private final Set<String> names;

    Quantity(String unit, int least, int most, Set<String> names) {
        this.unit = unit;
        this.least = least;
        this.most = most;
        this.names = names;
    }

    public static Optional<Quantity> named(String name) {
        return Stream.of(values())
                .filter(quantity -> quantity.names.contains(name.toLowerCase(Locale.ROOT)))
                .findFirst();
    }

    public static Optional<Quantity> measuredIn(String unit) {
        return Stream.of(values())
                .filter(quantity -> quantity.unit.equals(unit) || quantity.isKelvin(unit))
                .findFirst();
    }

    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Converts to our unit, which an empty one stands for. */
    public double checked(double value, String givenUnit) {
        boolean kelvin = isKelvin(givenUnit);
        InvalidInput.unless(
                kelvin || givenUnit.isEmpty() || givenUnit.equals(unit),
                "the unit of " + word() + " must be " + unit + (this == TEMPERATURE ? " or K" : ""));
        double converted = kelvin ? value - 273.15 : value;
        InvalidInput.unless(
                converted >= least && converted <= most,
                word() + " must be from " + least + " to " + most + " " + unit);
        return converted;
    }

    private boolean isKelvin(String givenUnit) {
        return this == TEMPERATURE && givenUnit.equals("K");
    }
}
