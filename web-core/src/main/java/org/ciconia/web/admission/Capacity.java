package org.ciconia.web.admission;

/**
 * How much a server takes on at once, so that the worst case fits its heap. The manual's page on overload has the sum.
 *
 * @param connections open on the citizens' port. Each may hold a thread.
 * @param largeBodies requests whose body is larger than {@link #SMALL_BODY_BYTES}, or of undeclared length
 */
public record Capacity(int connections, int largeBodies) {
    public static final int ADMIN_CONNECTIONS = 48;
    public static final int SMALL_BODY_BYTES = 32 * 1024;

    /** A connection holds up to 470 KiB. The rest of its share of the heap is for the work, the registry and the server itself. */
    private static final long HEAP_PER_CONNECTION = 1280 * 1024;

    private static final int MOST_CONNECTIONS = 4096;

    /** One part in 64 of the heap is for large bodies. */
    public static Capacity of(long heapBytes, int formBytes) {
        return new Capacity((int) Math.min(MOST_CONNECTIONS, heapBytes / HEAP_PER_CONNECTION), (int)
                Math.max(1, Math.min(MOST_CONNECTIONS, heapBytes / 64 / formBytes)));
    }
}
