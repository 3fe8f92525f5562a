package org.ciconia.sensors.agent;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/**
 * The clocks of the computer that the agent runs on. Many have no battery, so their time of day is only a guess.
 *
 * @param boot names the span in which {@code uptime} keeps counting
 * @param uptime in milliseconds; setting the time of day does not move it
 */
public record Board(String boot, LongSupplier uptime, Clock clock) {
    private static final Path BOOT_ID = Path.of("/proc/sys/kernel/random/boot_id");

    public static Board here() throws IOException {
        // On Linux, nanoTime counts from the boot. Elsewhere we rely on it only within this process.
        String boot = Files.isReadable(BOOT_ID)
                ? Files.readString(BOOT_ID).strip()
                : UUID.randomUUID().toString();
        return new Board(boot, () -> TimeUnit.NANOSECONDS.toMillis(System.nanoTime()), Clock.systemUTC());
    }

    long millis() {
        return uptime.getAsLong();
    }
}
