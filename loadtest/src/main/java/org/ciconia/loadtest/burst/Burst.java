package org.ciconia.loadtest.burst;

import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ciconia.loadtest.knee.Format;
import org.ciconia.loadtest.measure.Failures;
import org.jspecify.annotations.Nullable;

/**
 * The mean times of N requests sent at once, each on a new connection, divided as {@code ab} divides them. They are
 * absent if no request succeeded.
 *
 * @param connectionMs until TCP and TLS are up
 * @param waitingMs from the request to the first byte of the answer
 * @param processingMs from the connection to the last byte, so total less connection
 * @param sent in all repeats of the burst
 * @param cause the most common among the failures
 * @param generatorLimited whether the sender's own thread was nearly always busy, or it ran out of ports or files
 * @param machineBusy the share of the generator's machine that was in use; the first release did not note it
 */
public record Burst(
        int requests,
        @Nullable Double totalMs,
        @Nullable Double connectionMs,
        @Nullable Double waitingMs,
        @Nullable Double processingMs,
        int sent,
        long failed,
        @Nullable String cause,
        boolean generatorLimited,
        @Nullable Double machineBusy) {
    /** N, total, connection, processing, waiting and failures, for a table. */
    public List<String> cells() {
        return List.of(
                String.valueOf(requests),
                cell(totalMs),
                cell(connectionMs),
                cell(processingMs),
                cell(waitingMs),
                failed == 0 ? "0" : failed + " of " + sent);
    }

    public String remark() {
        return Stream.of(cause, generatorLimited ? "the generator was the limit" : null)
                .filter(Objects::nonNull)
                .collect(Collectors.joining("; "));
    }

    /** A slow generator can cause a timeout or a closed connection, but not these. */
    static boolean isTargetsWord(@Nullable String cause) {
        return cause != null && (cause.startsWith("HTTP ") || cause.equals(Failures.REFUSED));
    }

    boolean fails() {
        return failed > 0.01 * sent;
    }

    private static String cell(@Nullable Double millis) {
        return millis == null ? "-" : Format.number(millis);
    }
}
