package org.ciconia.identity.message;

import java.time.Instant;

/** Remembers message IDs for as long as their messages could be accepted. */
public interface ReplayCache {
    /** Records the ID. Of any number of callers at once, exactly one gets true. */
    boolean add(String issuer, String id, Instant until);

    boolean contains(String issuer, String id);

    /** A message issued up to this time may have been used without being remembered, as after a restore. */
    default Instant forgottenUntil() {
        return Instant.EPOCH;
    }
}
