package org.ciconia.net;

/** Something could not be measured or built. The message names the cause. */
public final class NetFailure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public NetFailure(String message) {
        super(message);
    }

    public NetFailure(String message, Throwable cause) {
        super(message, cause);
    }

    public static void unless(boolean holds, String otherwise) {
        if (!holds) {
            throw new NetFailure(otherwise);
        }
    }
}
