package org.ciconia.loadtest.burst;

/**
 * The mean times of N requests sent at once, each on a new connection, divided as {@code ab} divides them.
 *
 * @param connectionMs until TCP and TLS are up
 * @param waitingMs from the request to the first byte of the answer
 * @param processingMs from the connection to the last byte, so total less connection
 * @param generatorLimited whether the sender's own thread was nearly always busy
 */
public record Burst(
        int requests,
        double totalMs,
        double connectionMs,
        double waitingMs,
        double processingMs,
        long failed,
        boolean generatorLimited) {}
