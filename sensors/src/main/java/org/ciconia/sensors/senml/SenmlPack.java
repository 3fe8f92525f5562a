package org.ciconia.sensors.senml;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.ciconia.identity.problem.InvalidInput;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Resolves a SenML pack (RFC 8428): each record gets the base name, time, unit and value that are in force. */
public final class SenmlPack {
    public static final int MOST_RECORDS = 300;
    private static final int VERSION = 10;
    private static final int LONGEST_TEXT = 128;
    /** Smaller times count from now. */
    private static final double FIRST_ABSOLUTE_TIME = 1 << 28;

    private static final double LAST_TIME = 1e11;

    private final SenmlFormat format;
    private final Instant now;
    private String baseName = "";
    private String baseUnit = "";
    private double baseTime;
    private double baseValue;

    /**
     * @param number its place in the pack, from 1
     * @param named false if all of its name is the base name
     * @param unit empty if none is given
     * @param value absent if it is no number
     */
    public record Measurement(
            int number,
            String name,
            boolean named,
            String unit,
            Instant time,
            @Nullable Double value) {}

    private SenmlPack(SenmlFormat format, Instant now) {
        this.format = format;
        this.now = now;
    }

    public static List<Measurement> resolve(byte[] body, SenmlFormat format, Instant now) {
        JsonNode records = format.read(body);
        InvalidInput.unless(
                records.isArray() && !records.isEmpty(), "A SenML pack is an array of one or more records.");
        if (records.size() > MOST_RECORDS) {
            throw new InvalidInput("too-large", "A pack holds at most " + MOST_RECORDS + " records.");
        }
        SenmlPack pack = new SenmlPack(format, now);
        List<Measurement> resolved = new ArrayList<>();
        for (int i = 0; i < records.size(); i++) {
            int index = i;
            InvalidInput.about("Record " + (i + 1), () -> pack.next(index + 1, records.get(index)))
                    .ifPresent(resolved::add);
        }
        return resolved;
    }

    /** Empty for a record that only sets base fields. */
    private Optional<Measurement> next(int number, JsonNode record) {
        InvalidInput.unless(record.isObject(), "it must be an object");
        InvalidInput.unless(
                record.propertyNames().stream().noneMatch(label -> label.endsWith("_")),
                "it has a field that ends in _, which must be understood and is not");
        InvalidInput.unless(number(record, "bver").orElse(0.0) <= VERSION, "bver must be at most " + VERSION);
        baseName = text(record, "bn").orElse(baseName);
        baseUnit = text(record, "bu").orElse(baseUnit);
        baseTime = number(record, "bt").orElse(baseTime);
        baseValue = number(record, "bv").orElse(baseValue);
        String name = text(record, "n").orElse("");
        Optional<Double> value = number(record, "v").map(own -> baseValue + own);
        if (name.isEmpty() && value.isEmpty()) {
            return Optional.empty();
        }
        InvalidInput.unless(
                (baseName + name).matches("[A-Za-z0-9][\\w:./-]*"), "it needs a name of letters, digits and - : . / _");
        Instant time = time(baseTime + number(record, "t").orElse(0.0));
        return Optional.of(new Measurement(
                number,
                baseName + name,
                !name.isEmpty(),
                text(record, "u").orElse(baseUnit),
                time,
                value.orElse(null)));
    }

    private Instant time(double seconds) {
        InvalidInput.unless(Math.abs(seconds) < LAST_TIME, "its time must be in seconds");
        Instant origin = seconds < FIRST_ABSOLUTE_TIME ? now : Instant.EPOCH;
        return origin.plusMillis(Math.round(seconds * 1000));
    }

    private Optional<String> text(JsonNode record, String label) {
        JsonNode field = format.field(record, label);
        InvalidInput.unless(
                field.isMissingNode() || (field.isString() && field.asString().length() <= LONGEST_TEXT),
                label + " must be a string of at most " + LONGEST_TEXT + " characters");
        return field.stringValueOpt();
    }

    private Optional<Double> number(JsonNode record, String label) {
        JsonNode field = format.field(record, label);
        if (field.isMissingNode()) {
            return Optional.empty();
        }
        double value = field.isNumber() ? field.numberValue().doubleValue() : Double.NaN;
        InvalidInput.unless(Double.isFinite(value), label + " must be a number");
        return Optional.of(value);
    }
}
