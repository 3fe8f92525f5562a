package org.ciconia.loadtest.knee;

import java.util.List;
import org.ciconia.loadtest.measure.Reading;
import org.ciconia.loadtest.measure.Sample;

/** How many samples a claim needs, and how long they take to gather. */
final class Evidence {
    /** With fewer, the knee's interval no longer holds what it claims. */
    static final int FOR_A_KNEE = 600;

    /** With fewer, a step can be half as much again as the target takes, and show no backlog. */
    static final int FOR_A_RATE = 100;

    /** A step must outlast so many of its logins before a queue can show. */
    static final int LOGINS_IN_A_ROW = 5;

    /** Of the samples that the whole budget would give at the target's ceiling, a search keeps about this share. */
    private static final double YIELD = 0.4;

    private static final double BUDGET_IN_LOGINS = 150;
    private static final double SAFETY = 1.5;

    private Evidence() {}

    /** Whether a step that showed no backlog would have shown one. */
    static boolean bearsOut(Reading reading) {
        return reading.kept() >= FOR_A_RATE && reading.load().seconds() >= LOGINS_IN_A_ROW * reading.mean();
    }

    static boolean isEnoughForAKnee(List<Reading> readings) {
        return readings.stream().mapToInt(Reading::kept).sum() >= FOR_A_KNEE
                && readings.stream().anyMatch(reading -> !reading.backlogGrew() && bearsOut(reading));
    }

    /** Whether a search can hope for so many samples. */
    static boolean canGive(int samples, double rate, double budgetSeconds) {
        return YIELD * rate * budgetSeconds >= samples;
    }

    /** It counts the time that the last ones took to finish, so it errs on the low side. */
    private static double completedASecond(Reading reading) {
        return reading.step().samples().stream().mapToDouble(sample -> sample.planned() + sample.time()).max().stream()
                .map(end -> reading.count() / Math.max(end, reading.load().seconds()))
                .reduce(reading.offered(), Math::min);
    }

    /** Says what was there, and the budget that would have been enough. */
    static String shortfall(List<Reading> readings) {
        double rate = readings.stream()
                .filter(reading -> reading.backlogGrew() && reading.achieved() > 0)
                .mapToDouble(Reading::achieved)
                .average()
                .orElseGet(() -> readings.stream()
                        .mapToDouble(Evidence::completedASecond)
                        .max()
                        .orElse(1));
        double time = readings.stream()
                .filter(reading -> reading.count() > 0)
                .mapToDouble(reading -> reading.step().samples().stream()
                        .mapToDouble(Sample::time)
                        .average()
                        .orElseThrow())
                .min()
                .orElse(0);
        double seconds = Math.max(SAFETY * FOR_A_KNEE / (YIELD * rate), BUDGET_IN_LOGINS * time);
        return "The run's " + readings.stream().mapToInt(Reading::count).sum()
                + " samples are too few, or its steps too short, to say anything. At about " + Format.rate(rate)
                + ", which is a rough guess, it needs knee.budget=" + (int) Math.ceil(seconds / 60) + "m.";
    }
}
