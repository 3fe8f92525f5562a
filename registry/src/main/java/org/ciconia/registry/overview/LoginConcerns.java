package org.ciconia.registry.overview;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.ciconia.identity.party.Parties;
import org.ciconia.registry.overview.Concern.Urgency;
import org.ciconia.registry.party.Outcomes;
import org.ciconia.registry.party.Traffic;
import org.springframework.stereotype.Component;

/** The parties whose logins mostly fail, or from which citizens do not come back. */
@Component
record LoginConcerns(Outcomes outcomes, Supplier<Parties> parties) implements Concern.Source {
    /** A good morning must not hide a bad last hour. The current hour may have just begun, so the one before it counts too. */
    private static final int RECENT_HOURS = 2;

    private static final int LEAST_FAILURES = 3;

    /** Many citizens give up at an IdP that works, and some are still there. */
    private static final int LEAST_UNANSWERED = 5;

    private static final int UNANSWERED_PER_ANSWER = 4;

    @Override
    public List<Concern> concerns() {
        Map<String, Traffic> recent = outcomes.traffic(RECENT_HOURS);
        Map<String, Traffic> day = outcomes.traffic(Outcomes.DAY_HOURS);
        return parties.get().all().stream()
                .flatMap(party -> judge(
                        party.name(),
                        recent.getOrDefault(party.name(), Traffic.NONE),
                        day.getOrDefault(party.name(), Traffic.NONE))
                        .or(() -> stopped(party.name(), recent.getOrDefault(party.name(), Traffic.NONE)))
                        .stream())
                .toList();
    }

    /** A party that has just broken would otherwise hide behind its earlier successes. */
    private Optional<Concern> stopped(String party, Traffic recent) {
        long failed =
                Math.min(outcomes.failuresSinceSuccess(party), sum(recent.failures()) + believableRefusals(recent));
        return failed < LEAST_FAILURES
                ? Optional.empty()
                : Optional.of(new Concern(
                        Urgency.NOW,
                        party,
                        Concern.LOGINS_FAILING,
                        "Its last " + failed + " logins failed.",
                        "Its cases give the cause and the fix."));
    }

    static Optional<Concern> judge(String party, Traffic recent, Traffic day) {
        return failing(party, day, "In the last day, ", day.successes() == 0 ? 1 : LEAST_FAILURES)
                .or(() -> failing(party, recent, "In the last two hours, ", LEAST_FAILURES))
                .or(() -> silent(party, day, "In the last day, "))
                .or(() -> silent(party, recent, "In the last two hours, "));
    }

    private static Optional<Concern> failing(String party, Traffic traffic, String when, int least) {
        long failed = sum(traffic.failures()) + believableRefusals(traffic);
        if (failed < least || failed <= traffic.successes()) {
            return Optional.empty();
        }
        if (traffic.asked() == 0 && traffic.failures().isEmpty()) {
            return Optional.of(new Concern(
                    Urgency.SOON,
                    party,
                    Concern.LOGINS_FAILING,
                    when + failed + " messages in its name were refused, and none of its logins succeeded.",
                    "It may have changed its key, but anyone can send such messages. Its cases give the cause."));
        }
        Map<String, Long> codes = new HashMap<>(traffic.failures());
        if (believableRefusals(traffic) > 0) {
            traffic.refused().forEach((code, count) -> codes.merge(code, count, Long::sum));
        }
        String commonest =
                Collections.max(codes.entrySet(), Map.Entry.comparingByValue()).getKey();
        long all = failed + traffic.successes();
        String share = all == 1 ? "its only login" : failed + " of its " + all + " logins";
        return Optional.of(new Concern(
                Urgency.NOW,
                party,
                Concern.LOGINS_FAILING,
                when + share + " failed, " + (codes.size() > 1 ? "most often " : "") + "with " + commonest + ".",
                "Its cases give the cause and the fix."));
    }

    /**
     * A party that has changed its key sends only messages that cannot be verified, but so does a stranger. Refusals therefore
     * count only as far as answers are missing, or if there are several and nothing else.
     */
    private static long believableRefusals(Traffic traffic) {
        long refused = sum(traffic.refused());
        return traffic.successes() == 0 && traffic.asked() == 0 && refused >= LEAST_FAILURES
                ? refused
                : Math.min(refused, traffic.unanswered());
    }

    private static Optional<Concern> silent(String party, Traffic traffic, String when) {
        if (traffic.unanswered() < Math.max(LEAST_UNANSWERED, UNANSWERED_PER_ANSWER * traffic.answered())) {
            return Optional.empty();
        }
        return Optional.of(new Concern(
                Urgency.NOW,
                party,
                "no-answers",
                when + traffic.unanswered() + " of the " + traffic.asked()
                        + " citizens who were sent to it did not come back.",
                "It may be down, or may refuse our requests on a page of its own. Try a login through it."));
    }

    private static long sum(Map<String, Long> counts) {
        return counts.values().stream().mapToLong(Long::longValue).sum();
    }
}
