package org.ciconia.registry.party;

import java.util.LinkedHashMap;
import java.util.Map;

/**
 * How one party's logins went in some span of time. Each map goes by error code, the most frequent first.
 *
 * @param failures those that it caused
 * @param refused messages in its name, which anyone may have sent
 * @param asked how many citizens were sent to it
 * @param answered how many of its answers were found to be genuine and to belong to a login
 */
public record Traffic(
        long successes, Map<String, Long> failures, Map<String, Long> refused, long asked, long answered) {
    public static final Traffic NONE = new Traffic(0, Map.of(), Map.of(), 0, 0);

    static Traffic of(Map<String, Long> logins, Map<String, Long> messages) {
        Map<String, Long> failures = new LinkedHashMap<>(logins);
        failures.remove(Outcomes.SUCCESS);
        Map<String, Long> refused = new LinkedHashMap<>(messages);
        refused.remove(Outcomes.ASKED);
        refused.remove(Outcomes.ANSWERED);
        return new Traffic(
                logins.getOrDefault(Outcomes.SUCCESS, 0L),
                failures,
                refused,
                messages.getOrDefault(Outcomes.ASKED, 0L),
                messages.getOrDefault(Outcomes.ANSWERED, 0L));
    }

    public long unanswered() {
        return Math.max(0, asked - answered);
    }
}
