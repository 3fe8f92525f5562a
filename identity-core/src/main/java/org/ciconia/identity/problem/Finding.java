package org.ciconia.identity.problem;

import java.util.List;

/**
 * Something that is wrong with a document or a party.
 *
 * @param severity {@code error} if no login could succeed with it, else {@code warning}
 */
public record Finding(String code, String severity, String message, String fix) {

    public static Finding error(String code, String message) {
        return new Finding(code, "error", message, Fixes.of(code));
    }

    public static Finding warning(String code, String message) {
        return new Finding(code, "warning", message, Fixes.of(code));
    }

    public static boolean anyError(List<Finding> findings) {
        return findings.stream().anyMatch(Finding::blocksLogins);
    }

    public boolean blocksLogins() {
        return severity.equals("error");
    }
}
