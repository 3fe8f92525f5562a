package org.ciconia.saml.xml;

import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Lends out parsers or validators, which are dear to make. Each keeps every name that it has met, and senders choose the names. So one
 * retires once it has read a fixed number of bytes.
 */
final class RetiringPool<T> {
    static final int LIFE_BYTES = 64 * 1024;

    private static final int MOST_KEPT = 4;

    private record Idle<T>(T tool, long bytesRead) {}

    private final Supplier<T> maker;
    private final Queue<Idle<T>> idle = new ArrayBlockingQueue<>(MOST_KEPT);

    RetiringPool(Supplier<T> maker) {
        this.maker = maker;
    }

    /** One whose work throws is not used again. */
    <R> R lend(int bytes, Function<T, R> work) {
        Idle<T> taken = Objects.requireNonNullElseGet(idle.poll(), () -> new Idle<>(maker.get(), 0));
        R result = work.apply(taken.tool());
        if (taken.bytesRead() + bytes < LIFE_BYTES) {
            idle.offer(new Idle<>(taken.tool(), taken.bytesRead() + bytes));
        }
        return result;
    }
}
