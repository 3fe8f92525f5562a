package org.ciconia.sensors.readings;

import java.time.ZonedDateTime;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One quarter hour or one day of a device's history.
 *
 * @param value null if the device sent nothing for that time
 */
public record Step<T>(ZonedDateTime start, @Nullable T value) {
    public <N extends Number> Optional<N> read(Function<T, @Nullable N> quantity) {
        return Optional.ofNullable(value).map(quantity);
    }
}
