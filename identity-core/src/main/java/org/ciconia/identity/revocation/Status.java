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

    /** One from the future would keep out every honest one until then. */
    public static Instant requirePast(Instant issued, Instant now) {
        if (issued.isAfter(now.plus(CLOCK_SKEW))) {
            throw new InvalidInput("it is dated " + issued + ", which is in the future");
        }
        return issued;
    }
}
