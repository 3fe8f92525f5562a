package org.ciconia.web.admin;

import java.util.List;
import org.ciconia.identity.problem.Finding;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.web.health.DatabaseWatch;
import org.slf4j.LoggerFactory;
import org.springframework.http.HttpStatus;

/**
 * What the admin port answers when a request changed nothing.
 *
 * @param error a stable code
 */
public record AdminError(String error, String message, List<Finding> findings) {
    /** Only invalid input and a refusal are the caller's mistake. Anything else is logged, and its text is not shown. */
    public static AdminError of(Exception thrown) {
        if (thrown instanceof InvalidInput invalid) {
            return new AdminError(invalid.code(), String.valueOf(invalid.getMessage()), invalid.findings());
        }
        if (thrown instanceof Refusal refusal && refusal.getCause() == null) {
            return new AdminError("request-invalid", String.valueOf(refusal.getMessage()), List.of());
        }
        if (DatabaseWatch.isOutage(thrown)) {
            return new AdminError(
                    "unavailable", "The database cannot be used just now. The server's log says why.", List.of());
        }
        LoggerFactory.getLogger(AdminError.class).error("An administrator's request failed", thrown);
        return new AdminError(
                "internal-error", "Something went wrong in the server. Its log has the cause.", List.of());
    }

    public boolean needsConfirmation() {
        return error.equals(InvalidInput.CONFIRMATION_NEEDED);
    }

    public HttpStatus status() {
        return switch (error) {
            case "token-needed", "sign-in-failed" -> HttpStatus.UNAUTHORIZED;
            case "admin-needed", "form-invalid" -> HttpStatus.FORBIDDEN;
            case "party-unknown", "version-unknown", "report-unknown", "token-unknown" -> HttpStatus.NOT_FOUND;
            case "page-unknown" -> HttpStatus.NOT_FOUND;
            case "method-wrong" -> HttpStatus.METHOD_NOT_ALLOWED;
            case "party-exists", "party-declared", "entity-taken", "token-exists" -> HttpStatus.CONFLICT;
            case "version-conflict", "metadata-fetched", InvalidInput.CONFIRMATION_NEEDED -> HttpStatus.CONFLICT;
            case "test-over" -> HttpStatus.GONE;
            case "length-needed" -> HttpStatus.LENGTH_REQUIRED;
            case "message-too-large" -> HttpStatus.CONTENT_TOO_LARGE;
            case "metadata-refused" -> HttpStatus.UNPROCESSABLE_CONTENT;
            case "version-needed" -> HttpStatus.PRECONDITION_REQUIRED;
            case "internal-error" -> HttpStatus.INTERNAL_SERVER_ERROR;
            case "unavailable" -> HttpStatus.SERVICE_UNAVAILABLE;
            default -> HttpStatus.BAD_REQUEST;
        };
    }
}
