package org.ciconia.loadtest.knee;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.ciconia.common.CommandFailure;
import org.ciconia.loadtest.measure.Generator;
import org.ciconia.loadtest.measure.Load;
import org.ciconia.loadtest.measure.Mix;
import org.ciconia.loadtest.measure.Phase;
import org.ciconia.loadtest.measure.Reading;
import org.jspecify.annotations.Nullable;

/**
 * Fixed rates on a fixed timetable, which several generators can follow without talking to each other.
 *
 * @param rates of all generators together, rising
 * @param start absent to begin at once
 */
public record Plan(
        List<Double> rates,
        double stepSeconds,
        int generators,
        @Nullable Instant start) {
    private static final double DRAIN_SHARE = 0.2;
    private static final Duration LATE = Duration.ofSeconds(1);

    /**
     * Ends early at a step that cannot begin on time, since the one before left more backlog than the gap drains. A generator that
     * keeps time with no other waits for a slow login, and ends only after an overload.
     */
    public List<Reading> run(Generator generator, List<Mix> mixes, Clock clock, Consumer<Reading> progress) {
        Instant due = start == null ? clock.instant() : start;
        if (clock.instant().isAfter(due.plus(LATE))) {
            throw new CommandFailure("knee.start had passed when this generator was ready. Choose a later time.");
        }
        List<Reading> readings = new ArrayList<>();
        for (Load load : loads(mixes)) {
            if (clock.instant().isAfter(due.plus(LATE))) {
                if (start != null
                        || (!readings.isEmpty()
                                && readings.get(readings.size() - 1).backlogGrew())) {
                    break;
                }
                due = clock.instant();
            }
            while (clock.instant().isBefore(due)) {
                LockSupport.parkNanos(Duration.between(clock.instant(), due).toNanos());
            }
            Reading reading = Reading.of(generator.hold(load));
            readings.add(reading);
            progress.accept(reading);
            due = due.plusMillis(Math.round(1000 * stepSeconds * (1 + DRAIN_SHARE)));
        }
        return readings;
    }

    public double seconds(List<Mix> mixes) {
        return loads(mixes).size() * stepSeconds * (1 + DRAIN_SHARE);
    }

    private List<Load> loads(List<Mix> mixes) {
        List<Load> loads = new ArrayList<>();
        BiConsumer<Phase, Double> add =
                (phase, rate) -> mixes.forEach(mix -> loads.add(new Load(phase, mix, rate / generators, stepSeconds)));
        add.accept(Phase.WARM_UP, rates.get(0));
        add.accept(Phase.WARM_UP, rates.get(rates.size() / 2));
        rates.forEach(rate -> add.accept(Phase.MEASURE, rate));
        add.accept(Phase.REPEAT, rates.get(0));
        return loads;
    }
}
