package org.ciconia.sensors.ingest;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.sensors.device.Mac;
import org.ciconia.sensors.device.Quantity;
import org.ciconia.sensors.readings.MoteReading;
import org.ciconia.sensors.senml.SenmlPack;

/**
 * What a SenML pack says of one mote.
 *
 * @param ignored how many records were about something else, such as a battery
 */
record MotePack(List<MoteReading> readings, Set<Quantity> sensors, int ignored) {
    private static final String MAC_URN = "urn:dev:mac:";
    private static final Pattern WORD = Pattern.compile("[a-z0-9]+");

    static MotePack of(Mac sender, List<SenmlPack.Measurement> measurements, Instant now) {
        Map<Instant, Map<Quantity, Double>> moments = new TreeMap<>();
        Map<Quantity, String> names = new EnumMap<>(Quantity.class);
        int ignored = 0;
        for (SenmlPack.Measurement measured : measurements) {
            requireOwn(sender, measured.name());
            Optional<Quantity> quantity = quantity(measured);
            if (quantity.isEmpty()) {
                ignored++;
                continue;
            }
            double value =
                    InvalidInput.about("Record " + measured.number(), () -> value(measured, quantity.get(), now));
            InvalidInput.unless(
                    names.computeIfAbsent(quantity.get(), first -> measured.name())
                            .equals(measured.name()),
                    "Record " + measured.number() + ": a mote has only one sensor of "
                            + quantity.get().word());
            moments.computeIfAbsent(
                            measured.time().truncatedTo(ChronoUnit.SECONDS), time -> new EnumMap<>(Quantity.class))
                    .putIfAbsent(quantity.get(), value);
        }
        InvalidInput.unless(!moments.isEmpty(), "No record is named temperature, humidity or light.");
        List<MoteReading> readings = new ArrayList<>();
        moments.forEach((time, values) -> readings.add(new MoteReading(
                time, values.get(Quantity.TEMPERATURE), values.get(Quantity.HUMIDITY), values.get(Quantity.LIGHT))));
        return new MotePack(readings, names.keySet(), ignored);
    }

    /** The key says whose readings these are. A name that says otherwise is refused, and not silently filed under the sender. */
    private static void requireOwn(Mac sender, String name) {
        String lower = name.toLowerCase(Locale.ROOT);
        if (lower.startsWith(MAC_URN) && !beginsWith(sender, lower.substring(MAC_URN.length()))) {
            throw new InvalidInput("forbidden", "A name in the pack is not that of device " + sender + ".");
        }
    }

    /** A colon may be part of the mac or its end, and a sensor's name may look hexadecimal, so each end is tried. */
    private static boolean beginsWith(Mac mac, String text) {
        return WORD.matcher(text)
                .results()
                .flatMap(word -> Mac.parse(text.substring(0, word.end())).stream())
                .anyMatch(mac::equals);
    }

    private static Optional<Quantity> quantity(SenmlPack.Measurement measured) {
        return Quantity.named(lastWord(measured.name()))
                .or(() -> measured.named() ? Optional.empty() : Quantity.measuredIn(measured.unit()));
    }

    private static String lastWord(String name) {
        return name.replaceFirst("^(urn:dev:\\w+:\\p{XDigit}+_|.*[:/])", "");
    }

    private static double value(SenmlPack.Measurement measured, Quantity quantity, Instant now) {
        ReadingTimes.check(measured.time(), now);
        if (measured.value() == null) {
            throw new InvalidInput(quantity.word() + " needs a number in v");
        }
        return quantity.checked(measured.value(), measured.unit());
    }
}
