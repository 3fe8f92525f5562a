package org.ciconia.identity.revocation;

import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import org.ciconia.identity.problem.InvalidInput;

/**
 * What one revocation list or OCSP answer says of one certificate.
 *
 * @param number orders lists that were issued in the same second
 */
public record Status(boolean revoked, Instant issued, BigInteger number, Instant ends) {
    private static final Duration CLOCK_SKEW = Duration.ofMinutes(5);

    /** A list that is dated in the future would count as newer than every honest one until then, so it is refused. */
    public static Instant requirePast(Instant issued, Instant now) {
        if (issued.isAfter(now.plus(CLOCK_SKEW))) {
            throw new InvalidInput("it is dated " + issued + ", which is in the future");
        }
        return issued;
    }
}
