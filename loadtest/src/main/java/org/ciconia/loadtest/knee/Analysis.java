package org.ciconia.loadtest.knee;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.ciconia.loadtest.measure.Mix;
import org.ciconia.loadtest.measure.Objective;
import org.ciconia.loadtest.measure.Phase;
import org.ciconia.loadtest.measure.Reading;
import org.jspecify.annotations.Nullable;

/** Turns the steps of one mix into a finding. It claims nothing about a rate that was not offered. */
public final class Analysis {
    private static final double DRIFT_FACTOR = 1.5;
    private static final double DRIFT_SECONDS = 0.002;
    private static final double CAPACITY_DRIFT = 1.08;
    private static final int LEAST_STEPS = 3;

    private final Objective objective;
    private final List<Reading> readings;
    private final List<Reading> all;
    private final List<Reading> trusted;
    private final Capacity capacity;

    public Analysis(List<Reading> readings, Mix mix, Objective objective) {
        this.objective = objective;
        this.readings = readings;
        this.all = readings.stream()
                .filter(reading -> reading.load().phase() != Phase.WARM_UP
                        && reading.load().mix().equals(mix))
                .sorted(Comparator.comparingDouble(Reading::offered))
                .toList();
        this.trusted = all.stream().filter(Reading::trusted).toList();
        this.capacity = new Capacity(trusted, objective);
    }

    public Finding finding() {
        if (all.isEmpty()
                && readings.stream()
                        .noneMatch(reading -> reading.backlogGrew() && reading.kept() >= Evidence.FOR_A_RATE)) {
            return tooFew();
        } else if (all.isEmpty()) {
            return without(
                    Verdict.UNSTABLE,
                    "No step was measured: the warm-up's backlog did not drain in time. Plan lower rates.");
        }
        OptionalDouble knee = knee();
        double below = knee.orElse(Double.MAX_VALUE);
        return generatorLimit(knee)
                .map(reason -> without(Verdict.GENERATOR_LIMITED, reason))
                .or(() -> errorsBelow(below)
                        .or(this::drift)
                        .or(this::capacityDrift)
                        .map(reason -> without(Verdict.UNSTABLE, reason)))
                .orElseGet(() -> knee.isPresent() ? found(knee.getAsDouble()) : noCrossing());
    }

    /** The knee is capped at the capacity, because no queue is steady above that, whatever a short step suggests. */
    OptionalDouble knee() {
        return curve().knee().stream()
                .map(knee -> Math.min(knee, capacity.rate().orElse(knee)))
                .findFirst();
    }

    /** Returns the steps for the curve. Those with many quick failures are left out, as they would lower the mean time. So is the brief last overload. */
    public List<Reading> usable() {
        return trusted.stream()
                .filter(reading -> reading.load().phase() != Phase.REPEAT
                        || reading.offered() == all.get(0).offered())
                .filter(reading -> reading.backlogGrew() || !reading.failing(objective))
                .toList();
    }

    private Curve curve() {
        return new Curve(usable());
    }

    /** The generator spoils a run if it limited over a third of the steps, or if it ended the search before overload. */
    private Optional<String> generatorLimit(OptionalDouble knee) {
        List<Reading> limited =
                all.stream().filter(reading -> !reading.trusted()).toList();
        long below = limited.stream()
                .filter(reading -> reading.offered() < knee.orElse(Double.MAX_VALUE))
                .count();
        // Noise can look like a bend, so the bend counts only if the target's backlog grew at some step.
        boolean stoppedSearch = trusted.stream().noneMatch(Reading::backlogGrew)
                && !limited.isEmpty()
                && !all.get(all.size() - 1).trusted();
        return stoppedSearch || 3 * below > all.size()
                ? Optional.of("The generator gave way first: at "
                        + Format.rate(limited.get(0).offered()) + " "
                        + limited.get(0).generatorLimit() + ".")
                : Optional.empty();
    }

    private Optional<String> errorsBelow(double knee) {
        return trusted.stream()
                .filter(reading -> reading.failing(objective) && reading.offered() < knee)
                .findFirst()
                .map(reading -> "Errors came before time bent: " + Format.percent(reading.errorShare()) + " failed at "
                        + Format.rate(reading.offered()) + ".");
    }

    private Optional<String> drift() {
        return first(Phase.REPEAT)
                .flatMap(again -> first(Phase.MEASURE)
                        .filter(before -> before.offered() == again.offered() && differ(before, again))
                        .map(before -> "The system drifted: at " + Format.rate(again.offered()) + " the mean went from "
                                + Format.time(before.mean()) + " to " + Format.time(again.mean())
                                + " during the run."));
    }

    private Optional<String> capacityDrift() {
        return capacity.change()
                .filter(change -> change.beyondChance(4) > CAPACITY_DRIFT)
                .map(change -> "The system drifted: its capacity went from "
                        + Format.rate(change.before().achieved()) + " to "
                        + Format.rate(change.after().achieved())
                        + " during the run. If it was still warming up, raise knee.budget.");
    }

    private Optional<Reading> first(Phase phase) {
        return trusted.stream().filter(step -> step.load().phase() == phase).findFirst();
    }

    /** Less proof is needed if the capacity fell too. */
    private boolean differ(Reading one, Reading other) {
        double low = Math.min(one.mean(), other.mean());
        double high = Math.max(one.mean(), other.mean());
        return high > DRIFT_FACTOR * low
                && high - low
                        > Math.max(
                                DRIFT_SECONDS,
                                (capacity.fell() ? 2 : 4) * Math.hypot(standardError(one), standardError(other)));
    }

    private static double standardError(Reading reading) {
        List<Reading.Block> filled =
                reading.blocks().stream().filter(block -> block.count() > 0).toList();
        int blocks = filled.size();
        double squares = filled.stream()
                .mapToDouble(block -> Math.pow(block.seconds() / block.count() - reading.mean(), 2))
                .sum();
        return blocks < 2 ? Double.POSITIVE_INFINITY : Math.sqrt(squares / (blocks - 1) / blocks);
    }

    private Finding found(double knee) {
        if (!Evidence.isEnoughForAKnee(usable())) {
            return tooFew();
        }
        if (trusted.stream()
                        .filter(reading -> reading.offered() < knee)
                        .map(Reading::offered)
                        .distinct()
                        .count()
                < LEAST_STEPS - 1) {
            return without(
                    Verdict.UNSTABLE, "Time bent at the lowest rates, with too few steps below the bend to place it.");
        }
        Interval interval = curve().around(knee, capacity.byChance());
        // The knee of a target that gained capacity on the way may lie that much higher.
        double change = capacity.change().map(both -> both.beyondChance(1)).orElse(1.0);
        double highest = trusted.stream().mapToDouble(Reading::offered).max().orElse(knee);
        // Only a step that saturated shows that the knee is no higher.
        if (interval.high() > highest && capacity.rate().isEmpty()) {
            return notReached("Time was bending at " + Format.rate(highest)
                    + ", the highest rate offered, but the knee may lie higher.");
        }
        return finding(
                Verdict.FOUND,
                "There the mean time is twice its average over all lower rates.",
                new Interval(knee, interval.low(), Math.max(knee, Math.min(interval.high() * change, highest))));
    }

    private Finding noCrossing() {
        return trusted.stream()
                .filter(Reading::backlogGrew)
                .findFirst()
                .map(reading -> Evidence.isEnoughForAKnee(usable())
                        ? without(
                                Verdict.UNSTABLE,
                                "A backlog grew at " + Format.rate(reading.offered()) + " before time had bent. "
                                        + remedy())
                        : tooFew())
                .orElseGet(() ->
                        notReached("Time had not bent at " + Format.rate(sustained()) + ", the highest rate offered."));
    }

    /** It is a claim about the highest rate, so that step must bear it out. */
    private Finding notReached(String reason) {
        return usable().stream().allMatch(reading -> reading.offered() <= sustained()) && sustained() > 0
                ? without(Verdict.NOT_REACHED, reason)
                : tooFew();
    }

    private Finding tooFew() {
        return without(Verdict.TOO_FEW_SAMPLES, Evidence.shortfall(readings));
    }

    private String remedy() {
        return all.stream().anyMatch(reading -> reading.step().usage().outOfUsers())
                ? "Every virtual user was busy: raise knee.users."
                : "Longer steps may show the bend.";
    }

    private Finding without(Verdict verdict, String reason) {
        return finding(verdict, reason, null);
    }

    private Finding finding(Verdict verdict, String reason, @Nullable Interval knee) {
        Double objectiveRate = trusted.stream()
                .takeWhile(reading -> !objective.isMissedBy(reading))
                .filter(objective::isMetBy)
                .map(Reading::offered)
                .reduce((lower, higher) -> higher)
                .orElse(null);
        boolean blind = verdict == Verdict.GENERATOR_LIMITED || verdict == Verdict.TOO_FEW_SAMPLES;
        return new Finding(
                verdict,
                reason,
                knee,
                blind ? null : capacity.rate().orElse(null),
                objectiveRate,
                sustained(),
                blind ? List.of() : curve().fitted());
    }

    private double sustained() {
        return trusted.stream()
                .filter(reading -> reading.keptUp(objective) && Evidence.bearsOut(reading))
                .mapToDouble(Reading::offered)
                .max()
                .orElse(0);
    }
}
