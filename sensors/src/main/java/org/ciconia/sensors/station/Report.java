package org.ciconia.sensors.station;

import java.util.List;
import java.util.Objects;
import org.ciconia.identity.problem.InvalidInput;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * What an agent sends to the server.
 *
 * @param summaries left as JSON, so that the server can refuse a bad one and take the rest
 * @param commands those that the agent has dealt with
 */
public record Report(List<JsonNode> summaries, Status status, List<Done> commands) {
    public static final int MOST_SUMMARIES = 96;
    public static final int MOST_COMMANDS = 20;

    public Report {
        InvalidInput.unless(
                summaries != null && status != null && commands != null,
                "A report needs summaries, status and commands.");
        InvalidInput.unless(
                summaries.size() <= MOST_SUMMARIES, "A report holds at most " + MOST_SUMMARIES + " summaries.");
        InvalidInput.unless(
                commands.size() <= MOST_COMMANDS && commands.stream().allMatch(Objects::nonNull),
                "A report tells of at most " + MOST_COMMANDS + " commands, each as an object.");
    }

    /**
     * @param lines how many the agent has understood since its spool was made
     * @param noise how many it has skipped
     * @param waiting how many summaries it has yet to deliver, besides those of this report
     * @param setAside how many summaries wait for the operator
     * @param trouble what keeps the agent from gathering, such as a silent station or a full disk
     */
    public record Status(
            boolean portOpen,
            String mode,
            long lines,
            long noise,
            long waiting,
            long setAside,
            @Nullable String trouble) {
        public static final int LONGEST_TROUBLE = 1000;

        public Status {
            InvalidInput.unless(
                    mode != null && mode.matches("[a-z]{1,16}"), "The status needs a mode, such as logger.");
            InvalidInput.unless(
                    trouble == null || trouble.length() <= LONGEST_TROUBLE,
                    "The status tells of trouble in at most " + LONGEST_TROUBLE + " characters.");
        }
    }

    /** @param written false if the agent refused it */
    public record Done(long id, boolean written) {}
}
