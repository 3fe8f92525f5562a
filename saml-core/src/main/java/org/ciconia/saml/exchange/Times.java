package org.ciconia.saml.exchange;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import org.ciconia.saml.Limits;
import org.ciconia.saml.problem.Problem;
import org.ciconia.saml.problem.Refusal;
import org.ciconia.saml.xml.Xml;
import org.jspecify.annotations.Nullable;

/** The checks on time. */
public record Times(Clock clock, Limits limits) {
    public void requireRecent(Xml message) {
        Instant issued = message.requireTime("IssueInstant");
        requireBegun("IssueInstant", issued);
        requireNotEnded("the lifetime from IssueInstant", issued.plus(limits.messageLifetime()));
    }

    public void requireInForce(Xml element) {
        element.time("NotBefore").ifPresent(start -> requireBegun(element.name() + "/@NotBefore", start));
        element.time("NotOnOrAfter").ifPresent(end -> requireNotEnded(element.name() + "/@NotOnOrAfter", end));
    }

    public void requireCurrentMetadata(String of, @Nullable Instant validUntil) {
        if (validUntil != null && clock.instant().isAfter(validUntil)) {
            throw new Refusal(
                    Problem.METADATA_EXPIRED, "current metadata of " + of, "some that was valid until " + validUntil);
        }
    }

    void requireBegun(String what, Instant start) {
        Duration ahead = Duration.between(clock.instant(), start);
        if (ahead.compareTo(limits.clockSkew()) > 0) {
            throw new Refusal(
                    Problem.MESSAGE_FROM_FUTURE,
                    what + " at most " + limits.clockSkew().toSeconds() + " s ahead of our clock",
                    ahead.toSeconds() + " s ahead");
        }
    }

    void requireNotEnded(String what, Instant end) {
        Duration behind = Duration.between(end, clock.instant());
        if (behind.compareTo(limits.clockSkew()) >= 0) {
            throw new Refusal(
                    Problem.MESSAGE_EXPIRED,
                    what + " less than " + limits.clockSkew().toSeconds() + " s past",
                    behind.toSeconds() + " s past");
        }
    }
}
