package org.ciconia.sensors.readings;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What a mote measured, in °C, percent and lux. Null means absent.
 *
 * @param time is stored to the second
 */
public record MoteReading(
        Instant time,
        @Nullable Double temperature,
        @Nullable Double humidity,
        @Nullable Double light) {
    /** A later reading, in which this one stands in for what is absent. */
    MoteReading updatedBy(MoteReading later) {
        return new MoteReading(
                later.time,
                later.temperature == null ? temperature : later.temperature,
                later.humidity == null ? humidity : later.humidity,
                later.light == null ? light : later.light);
    }
}
