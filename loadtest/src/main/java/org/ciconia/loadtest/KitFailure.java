package org.ciconia.loadtest;

/** Ends a run with one line that names the cause. */
public final class KitFailure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public KitFailure(String message) {
        super(message);
    }

    public KitFailure(String message, Throwable cause) {
        super(message, cause);
    }
}
