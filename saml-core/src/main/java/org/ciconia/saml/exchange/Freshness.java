package org.ciconia.saml.exchange;

import org.ciconia.saml.party.Party;
import org.jspecify.annotations.Nullable;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import org.ciconia.saml.Limits;
import org.ciconia.saml.problem.Problem;
import org.ciconia.saml.problem.Refusal;
import org.ciconia.saml.xml.Xml;

/** The checks on time and on single use. */
public record Freshness(Clock clock, Limits limits, SeenMessages seen) {
    void requireRecent(Xml message) {
        Instant issued = message.requireTime("IssueInstant");
        requireBegun("IssueInstant", issued);
        requireNotEnded("the lifetime from IssueInstant", issued.plus(limits.messageLifetime()));
    }

    void requireCurrentMetadata(Party party, @Nullable Instant validUntil) {
    if (validUntil != null && clock.instant().isAfter(validUntil)) {
        throw new Refusal(Problem.METADATA_EXPIRED, "current metadata of " + party.name(), "some that was valid until " + validUntil);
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

    /** For a message that passed {@link #requireRecent}: the ID is kept until that check would refuse it. */
    void requireFirstUse(String issuer, Xml message) {
        Instant until = message.requireTime("IssueInstant")
                .plus(limits.messageLifetime())
                .plus(limits.clockSkew());
        if (!seen.add(issuer, message.requireAttribute("ID"), until)) {
            throw replayed(message);
        }
    }

    void requireUnseen(String issuer, Xml message) {
        if (seen.contains(issuer, message.requireAttribute("ID"))) {
            throw replayed(message);
        }
    }

    private static Refusal replayed(Xml message) {
        return new Refusal(
                Problem.MESSAGE_REPLAYED, "a new " + message.name(), message.requireAttribute("ID") + " again");
    }
}
