package org.ciconia.sensors.readings;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a mote measured, in °C, percent and lux. Null means absent.
 *
 * @param time is stored to the second
 */
public record MoteReading(
        Instant time, @Nullable Double temperature, @Nullable Double humidity, @Nullable Double light) {
    /** The means of several readings, which must be at least one, at the time of the first. */
    static MoteReading meanOf(List<MoteReading> readings) {
        Tally temperature = new Tally();
        Tally humidity = new Tally();
        Tally light = new Tally();
        for (MoteReading reading : readings) {
            temperature.add(reading.temperature);
            humidity.add(reading.humidity);
            light.add(reading.light);
        }
        return new MoteReading(readings.get(0).time, temperature.mean(), humidity.mean(), light.mean());
    }

    /** A later reading, in which this one stands in for what is absent. */
    MoteReading updatedBy(MoteReading later) {
        return new MoteReading(
                later.time,
                later.temperature == null ? temperature : later.temperature,
                later.humidity == null ? humidity : later.humidity,
                later.light == null ? light : later.light);
    }
}
