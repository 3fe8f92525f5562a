package org.ciconia.saml.problem;

import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A failed check, in the operator's terms. Its text is logged, so it never holds personal data. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1L;
    private static final int LONGEST_DETAIL = 300;
    private static final Pattern LINE_BREAKERS = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}]");

    private final Problem problem;
    private final String expected;
    private final String actual;
    private @Nullable String sender;

    public Refusal(Problem problem, Object expected, @Nullable Object actual) {
        super(problem.code() + ": expected " + oneLine(expected) + ", got " + oneLine(actual), null, false, false);
        this.problem = problem;
        this.expected = oneLine(expected);
        this.actual = oneLine(actual);
    }

    public String expected() {
        return expected;
    }

    public String actual() {
        return actual;
    }

    public Problem problem() {
        return problem;
    }

    /** The party whose signature had been verified when the check failed. */
    public Optional<String> sender() {
        return Optional.ofNullable(sender);
    }

    /** Runs checks on a message that this party is known to have signed. */
    public static <T> T knowingSender(String party, Supplier<T> checks) {
        try {
            return checks.get();
        } catch (Refusal refusal) {
            refusal.sender = party;
            throw refusal;
        }
    }

    /** The text without its code. */
    public String sentence() {
        return "Expected " + expected + ", got " + actual + ".";
    }

    public static void unlessEqual(Problem problem, String expected, @Nullable String actual) {
        if (!expected.equals(actual)) {
            throw new Refusal(problem, expected, actual);
        }
    }

    /** Makes a sender's text safe for a log line. */
    public static String oneLine(@Nullable Object detail) {
        String text = detail == null ? "none" : detail.toString();
        String cut = text.length() > LONGEST_DETAIL ? text.substring(0, LONGEST_DETAIL) + "..." : text;
        return LINE_BREAKERS.matcher(cut).replaceAll(" ");
    }
}
