package org.ciconia.identity.model;

import java.time.Duration;

/**
 * Bounds on what a server accepts.
 *
 * @param messageBytes a message after base64 and deflate are undone
 * @param messageLifetime how long a message is good for after it was issued
 */
public record Limits(
        int messageBytes,
        int xmlDepth,
        int relayStateBytes,
        Duration clockSkew,
        Duration messageLifetime,
        Duration loginLifetime) {
    public static final Limits DEFAULT =
            new Limits(256 * 1024, 64, 1024, Duration.ofSeconds(60), Duration.ofMinutes(5), Duration.ofMinutes(30));
}
