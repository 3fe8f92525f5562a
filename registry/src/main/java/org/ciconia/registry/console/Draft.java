package org.ciconia.registry.console;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.ciconia.identity.problem.Finding;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.web.admin.AdminError;
import org.jspecify.annotations.Nullable;

/**
 * A form that was sent and not saved. It is kept, so that the page which shows it again is the answer to a GET.
 *
 * @param url of the form that it belongs to
 * @param texts what was typed, by each field's key
 */
public record Draft(String url, Map<String, String> texts, List<ChosenFile> files, Reason reason) {
    static final Duration LIFETIME = Duration.ofDays(1);

    /**
     * Why it was not saved.
     *
     * @param unseenSince for a conflict, the version that the form was opened on; otherwise 0
     * @param clashes the labels of what both sides of a conflict have changed
     */
    public record Reason(
            Cause cause, @Nullable AdminError error, List<Finding> findings, int unseenSince, List<String> clashes) {
        static Reason of(Cause cause) {
            return new Reason(cause, null, List.of(), 0, List.of());
        }

        static Reason refused(InvalidInput refusal) {
            return new Reason(Cause.REFUSED, AdminError.of(refusal), List.of(), 0, List.of());
        }

        static Reason checked(List<Finding> findings) {
            return new Reason(Cause.CHECKED, null, findings, 0, List.of());
        }

        static Reason conflict(int version, List<String> clashes) {
            return new Reason(Cause.CONFLICT, null, List.of(), version, clashes);
        }
    }

    public enum Cause {
        /** The form has only just been opened. */
        NONE,
        REFUSED,
        CHECKED,
        CONFLICT,
        SESSION_ENDED,
        /** The draft that the URL names has run out. */
        NO_LONGER_KEPT
    }
}
