package org.ciconia.identity.model;

import java.time.LocalDate;
import java.time.Period;
import java.time.YearMonth;
import java.util.List;

/** Ages worked out from a date of birth. They are never overstated. */
public final class Ages {
    private Ages() {}

    /** A partial date counts as the last day that it could mean. */
    public static int on(LocalDate today, String dateOfBirth) {
        LocalDate latest = dateOfBirth.length() == 10
                ? LocalDate.parse(dateOfBirth)
                : YearMonth.parse((dateOfBirth + "-12").substring(0, 7)).atEndOfMonth();
        return Math.max(0, Period.between(latest, today).getYears());
    }

    /** The number of age limits is bounded, because the answers to many limits would reveal the age itself. */
    public static boolean areLimits(List<Integer> limits) {
        return limits.size() <= 4 && limits.stream().allMatch(limit -> limit >= 0 && limit <= 120);
    }

    /** A value of {@link Attribute#AGE_OVER}, such as {@code >=18} or {@code <18}. */
    public static String answer(int threshold, boolean reached) {
        return (reached ? ">=" : "<") + threshold;
    }

    public static boolean isReached(String answer) {
        return answer.startsWith(">=");
    }

    public static int threshold(String answer) {
        return Integer.parseInt(answer.replaceAll("\\D", ""));
    }
}
