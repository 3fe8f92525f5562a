package org.ciconia.saml.exchange;

import java.time.Clock;
import java.time.Instant;
import org.ciconia.saml.Limits;
import org.ciconia.saml.problem.Problem;
import org.ciconia.saml.problem.Refusal;
import org.ciconia.saml.xml.Xml;

/** The checks on single use, which hold only together with those on time. */
public record Freshness(Clock clock, Limits limits, SeenMessages seen) {
    Times times() {
        return new Times(clock, limits);
    }

    /** For a message that passed {@link Times#requireRecent}: the ID is kept until that check would refuse it. */
    void requireFirstUse(String issuer, Xml message) {
        Instant issued = message.requireTime("IssueInstant");
        requireRemembered(issued);
        Instant until = issued.plus(limits.messageLifetime()).plus(limits.clockSkew());
        if (!seen.add(issuer, message.requireAttribute("ID"), until)) {
            throw replayed(message);
        }
    }

    void requireUnseen(String issuer, Xml message) {
        if (seen.contains(issuer, message.requireAttribute("ID"))) {
            throw replayed(message);
        }
    }

    private void requireRemembered(Instant issued) {
        Instant forgotten = seen.forgottenUntil();
        if (!issued.isAfter(forgotten)) {
            throw new Refusal(
                    clock.instant().isAfter(forgotten) ? Problem.MESSAGE_EXPIRED : Problem.UNAVAILABLE,
                    "a message issued after " + forgotten + ", as the database was restored",
                    "one issued at " + issued);
        }
    }

    private static Refusal replayed(Xml message) {
        return new Refusal(
                Problem.MESSAGE_REPLAYED, "a new " + message.name(), message.requireAttribute("ID") + " again");
    }
}
