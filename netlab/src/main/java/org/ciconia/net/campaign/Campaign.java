package org.ciconia.net.campaign;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.ciconia.common.Durations;
import org.ciconia.net.responder.RemoteSite;
import org.ciconia.net.results.Journal;
import org.ciconia.net.results.Reading;
import org.ciconia.net.results.Trial;

/** Repeats the plan's tests, round after round. */
public record Campaign(RemoteSite remote, Journal journal, Plan plan, Clock clock) {
    /** Rounds that an interruption has delayed keep their distance, and are not made up in a rush. */
    public void run(Consumer<String> progress) throws InterruptedException {
        Instant due = clock.instant();
        for (int round = 0; round < plan.rounds(); round++) {
            int number = round;
            if (!trials(round).stream().allMatch(journal::has)) {
                progress.accept("Round " + (round + 1) + " of " + plan.rounds()
                        + (due.isAfter(clock.instant()) ? ", at " + due.truncatedTo(ChronoUnit.SECONDS) : ""));
                Thread.sleep(Math.max(0, Duration.between(clock.instant(), due).toMillis()));
                measure(round, clock::instant);
            }
            due = journal.readings()
                    .where(trial -> trial.round() == number)
                    .all()
                    .get(0)
                    .at()
                    .plus(Durations.wholeSeconds(plan.every()));
        }
    }

    /** For the lab: rounds run back to back, each stamped with its planned time, counted from midnight UTC. */
    public void runWithoutWaiting(java.util.function.IntConsumer setHour) {
        Instant midnight = journal.readings().all().stream()
                .map(Reading::at)
                .findFirst()
                .orElse(clock.instant())
                .truncatedTo(ChronoUnit.DAYS);
        for (int round = 0; round < plan.rounds(); round++) {
            Instant planned = midnight.plus(Durations.wholeSeconds(plan.every()).multipliedBy(round));
            setHour.accept(planned.atZone(ZoneOffset.UTC).getHour());
            measure(round, () -> planned);
        }
    }

    private void measure(int round, Supplier<Instant> time) {
        int seconds = (int) Durations.wholeSeconds(plan.each()).toSeconds();
        trials(round)
                .forEach(trial -> journal.take(
                        trial,
                        time.get(),
                        () -> trial.test() == Trial.Test.PING
                                ? remote.ping(trial, seconds)
                                : remote.iperf(trial, seconds)));
    }

    private List<Trial> trials(int round) {
        return plan.trials(round, remote.versions().get(0));
    }
}
