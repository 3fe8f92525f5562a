package org.ciconia.oidc.metadata;

import java.util.ArrayList;
import java.util.List;
import org.ciconia.identity.problem.Finding;
import org.ciconia.identity.problem.InvalidInput;

/** Collects findings, so that one mistake does not hide the next. */
public final class Checks {
    private final String code;
    private final List<Finding> found = new ArrayList<>();

    /** @param code of a mistake that a check throws */
    public Checks(String code) {
        this.code = code;
    }

    public void run(Runnable check) {
        try {
            check.run();
        } catch (InvalidInput e) {
            error(code, e.getMessage() + ".");
        }
    }

    public void error(String code, String message) {
        found.add(Finding.error(code, message));
    }

    public void warning(String code, String message) {
        found.add(Finding.warning(code, message));
    }

    public List<Finding> all() {
        return found.stream().distinct().toList();
    }
}
