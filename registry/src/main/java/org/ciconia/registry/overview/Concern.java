package org.ciconia.registry.overview;

import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import org.ciconia.identity.problem.Fixes;

/**
 * Something that needs the operator's attention.
 *
 * @param party its name; empty if this is about the server itself
 * @param code names the kind of trouble
 */
public record Concern(Urgency urgency, String party, String code, String message, String fix) {
    public static final String LOGINS_FAILING = "logins-failing";
    static final Comparator<Concern> WORST_FIRST = Comparator.comparing(Concern::urgency);

    public enum Urgency {
        /** Logins are failing, or partners may refuse them. */
        NOW,
        SOON;

        /** For something that ends at this time. */
        public static Urgency of(Instant end, Instant now) {
            return end.isBefore(now) ? NOW : SOON;
        }
    }

    /** A part of the server that can say what is wrong with it. */
    public interface Source {
        List<Concern> concerns();
    }

    /** With the fix of a finding that has this code. */
    public Concern(Urgency urgency, String party, String code, String message) {
        this(urgency, party, code, message, Fixes.of(code));
    }
}
