package org.ciconia.identity.problem;

/** A mistake in a setting, a command or a call to the API. Its message tells the operator what to change. */
public final class InvalidInput extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    public InvalidInput(String message) {
        super(message);
    }

    public InvalidInput(String message, Throwable cause) {
        super(message, cause);
    }
}
