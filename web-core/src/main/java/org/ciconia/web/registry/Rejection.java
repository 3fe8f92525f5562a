package org.ciconia.web.registry;

import java.util.List;
import java.util.stream.Collectors;
import org.ciconia.identity.problem.Finding;
import org.springframework.http.HttpStatus;

/** A request to the registry that changed nothing, and why. */
public final class Rejection extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public static final String CONFIRMATION_NEEDED = "confirmation-needed";

    private final HttpStatus status;
    private final String code;
    private final transient List<Finding> findings;

    public Rejection(HttpStatus status, String code, String message) {
        this(status, code, message, List.of());
    }

    Rejection(String name, List<Finding> findings) {
        this(
                HttpStatus.UNPROCESSABLE_CONTENT,
                "metadata-refused",
                "The metadata of party " + name + " cannot be used.",
                findings);
    }

    private Rejection(HttpStatus status, String code, String message, List<Finding> findings) {
        super(message, null, false, false);
        this.status = status;
        this.code = code;
        this.findings = findings;
    }

    public static Rejection invalid(String message) {
        return new Rejection(HttpStatus.BAD_REQUEST, "request-invalid", message);
    }

    static Rejection conflict(String code, String message) {
        return new Rejection(HttpStatus.CONFLICT, code, message);
    }

    /** Wrong input is thrown as an IllegalArgumentException wherever settings share the check. */
    public static Rejection of(RuntimeException thrown) {
        return thrown instanceof Rejection rejection ? rejection : invalid(String.valueOf(thrown.getMessage()));
    }

    public boolean needsConfirmation() {
        return code.equals(CONFIRMATION_NEEDED);
    }

    public HttpStatus status() {
        return status;
    }

    public String code() {
        return code;
    }

    public List<Finding> findings() {
        return findings;
    }

    /** With every error in it, for a log. */
    public String inOneLine() {
        return getMessage()
                + (needsConfirmation()
                        ? " If that is meant, make the change on the running server with 'update --yes' first."
                        : "")
                + findings.stream()
                        .filter(finding -> finding.severity().equals("error"))
                        .map(finding -> " " + finding.message() + " (" + finding.code() + ")")
                        .collect(Collectors.joining());
    }
}
