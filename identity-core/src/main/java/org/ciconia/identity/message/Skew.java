package org.ciconia.identity.message;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;

/** Compares another party's times with our clock, and allows for this much difference. */
public record Skew(Clock clock, Duration allowed) {
    public void requireBegun(String what, Instant start) {
        Duration ahead = Duration.between(clock.instant(), start);
        if (ahead.compareTo(allowed) > 0) {
            throw new Refusal(
                    ErrorCode.MESSAGE_FROM_FUTURE,
                    what + " at most " + allowed.toSeconds() + " s ahead of our clock",
                    ahead.toSeconds() + " s ahead");
        }
    }

    public void requireNotEnded(String what, Instant end) {
        Duration behind = Duration.between(end, clock.instant());
        if (behind.compareTo(allowed) >= 0) {
            throw new Refusal(
                    ErrorCode.MESSAGE_EXPIRED,
                    what + " less than " + allowed.toSeconds() + " s past",
                    behind.toSeconds() + " s past");
        }
    }
}
