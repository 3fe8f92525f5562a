package org.ciconia.identity.problem;

import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * A mistake in a setting, a command or a call to the API. Its message tells the operator what to change. Only this type is
 * reported as the caller's mistake: any other exception is a fault in Ciconia.
 */
public final class InvalidInput extends IllegalArgumentException {
    public static final String CONFIRMATION_NEEDED = "confirmation-needed";
    private static final String REQUEST_INVALID = "request-invalid";
    private static final long serialVersionUID = 1L;

    private final String code;
    private final transient List<Finding> findings;

    public InvalidInput(String message) {
        this(REQUEST_INVALID, message);
    }

    public InvalidInput(String message, Throwable cause) {
        this(message);
        initCause(cause);
    }

    /** @param code stable, because scripts that call the API go by it */
    public InvalidInput(String code, String message) {
        this(code, message, List.of());
    }

    private InvalidInput(String code, String message, List<Finding> findings) {
        super(message);
        this.code = code;
        this.findings = findings;
    }

    public static InvalidInput metadataRefused(String party, List<Finding> findings) {
        boolean onlySettings = findings.stream()
                .filter(Finding::blocksLogins)
                .allMatch(finding -> finding.code().equals("settings-refused"));
        return new InvalidInput(
                "metadata-refused",
                "The " + (onlySettings ? "settings" : "metadata") + " of party " + party + " cannot be used.",
                findings);
    }

    public static void unless(boolean holds, String message) {
        if (!holds) {
            throw new InvalidInput(message);
        }
    }

    /** Reads something, and names it in front of any mistake that is found. */
    public static <T> T about(String subject, Supplier<T> reading) {
        try {
            return reading.get();
        } catch (InvalidInput e) {
            throw new InvalidInput(subject + ": " + e.getMessage(), e);
        }
    }

    public String code() {
        return code;
    }

    public List<Finding> findings() {
        return findings;
    }

    /** The message with every error among its findings, for a log. */
    public String inOneLine() {
        return getMessage()
                + (code.equals(CONFIRMATION_NEEDED)
                        ? " If that is meant, make the change on the running server with 'update --yes' first."
                        : "")
                + findings.stream()
                        .filter(Finding::blocksLogins)
                        .map(finding -> " " + finding.message() + " (" + finding.code() + ")")
                        .collect(Collectors.joining());
    }
}
