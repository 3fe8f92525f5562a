package org.ciconia.sensors.station;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The server's answer to a report.
 *
 * @param time the server's, by which the agent dates its samples
 * @param summaries one verdict for each, in the report's order
 * @param commands those that wait for the station, oldest first
 */
public record Receipt(Instant time, List<Verdict> summaries, List<Queued> commands) {
    public Receipt {
        requireNonNull(time);
        summaries = List.copyOf(summaries);
        commands = List.copyOf(commands);
    }

    /** @param reason why it is refused, which is final */
    public record Verdict(boolean stored, @Nullable String reason) {}

    public record Queued(long id, String command) {}
}
