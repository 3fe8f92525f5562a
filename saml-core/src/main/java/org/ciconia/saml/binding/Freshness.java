package org.ciconia.saml.binding;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.ciconia.identity.message.ReplayCache;
import org.ciconia.identity.message.Skew;
import org.ciconia.identity.model.Limits;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.saml.xml.Xml;
import org.jspecify.annotations.Nullable;

/** Checks that a message is recent and has not been used. Its ID is remembered only for as long as it counts as recent. */
public record Freshness(Times times, ReplayCache seen) {
    public Freshness(Clock clock, Limits limits, ReplayCache seen) {
        this(new Times(clock, limits), seen);
    }

    /** Turns most copies away early. What stops every copy is that the caller spends the ID, as it stores its step. */
    public void requireUnused(String issuer, Xml message) {
        requireRemembered(message);
        refuseIf(seen.recalls(issuer, message.requireAttribute("ID")), message);
    }

    /** Asks the database, and so also knows what other instances have seen. */
    public void requireUnseen(String issuer, Xml message) {
        refuseIf(seen.contains(issuer, message.requireAttribute("ID")), message);
    }

    /** A restored database may lack the IDs of older messages. */
    public void requireRemembered(Xml message) {
        Instant issued = message.requireTime("IssueInstant");
        Instant forgotten = seen.forgottenUntil();
        if (!issued.isAfter(forgotten)) {
            throw new Refusal(
                    times.clock().instant().isAfter(forgotten) ? ErrorCode.MESSAGE_EXPIRED : ErrorCode.UNAVAILABLE,
                    "a message issued after " + forgotten + ", as the database was restored",
                    "one issued at " + issued);
        }
    }

    private static void refuseIf(boolean used, Xml message) {
        if (used) {
            throw new Refusal(
                    ErrorCode.MESSAGE_REPLAYED, "a new " + message.name(), message.requireAttribute("ID") + " again");
        }
    }

    /** The IDs of these messages, each with the time after which its message is too old anyway. */
    public Map<String, Instant> singleUse(List<Xml> messages) {
        Duration kept = times.limits().messageLifetime().plus(times.limits().clockSkew());
        Map<String, Instant> ids = new LinkedHashMap<>();
        messages.forEach(one -> ids.put(
                one.requireAttribute("ID"), one.requireTime("IssueInstant").plus(kept)));
        return ids;
    }

    /** The checks on time. Each allows for the clock skew. */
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
                        ErrorCode.METADATA_EXPIRED,
                        "current metadata of " + of,
                        "some that was valid until " + validUntil);
            }
        }

        public void requireBegun(String what, Instant start) {
            new Skew(clock, limits.clockSkew()).requireBegun(what, start);
        }

        public void requireNotEnded(String what, Instant end) {
            new Skew(clock, limits.clockSkew()).requireNotEnded(what, end);
        }
    }
}
