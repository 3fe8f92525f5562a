package org.ciconia.identity.message;

import java.time.Instant;
import java.util.function.Supplier;
import org.ciconia.identity.problem.Refusal;

/** Remembers message IDs for as long as their messages could be accepted. */
public interface ReplayCache {
    /** Records the ID. Of any number of callers at once, exactly one gets true. */
    boolean add(String issuer, String id, Instant until);

    /** The same inside a step's transaction, which fails with the refusal before it is committed. */
    default void spend(String issuer, String id, Instant until, Supplier<Refusal> replayed) {
        if (!add(issuer, id, until)) {
            throw replayed.get();
        }
    }

    boolean contains(String issuer, String id);

    /** A cheap look that may miss a use. It only spares work, so the caller must still {@link #spend} the ID. */
    default boolean recalls(String issuer, String id) {
        return contains(issuer, id);
    }

    /** A message issued up to this time may have been used without being remembered, as after a restore. */
    default Instant forgottenUntil() {
        return Instant.EPOCH;
    }
}
