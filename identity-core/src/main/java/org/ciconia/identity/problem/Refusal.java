package org.ciconia.identity.problem;

import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A check that failed, and so stopped a login. The citizen is shown its code and its reference. What was expected and what came
 * is for the operator, and goes into the log, so it never holds personal data.
 */
public final class Refusal extends RuntimeException {
    public static final String REFERENCE_PATTERN = "[0-9A-Z]{5}-[0-9A-Z]{5}";

    private static final long serialVersionUID = 1L;
    private static final int LONGEST_DETAIL = 300;
    private static final Pattern LINE_BREAKERS = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}]");
    /** Citizens read references out over the phone, so no letter may look like a digit. */
    private static final String ALPHABET = "23456789ABCDEFGHJKMNPQRSTVWXYZ";

    private final ErrorCode error;
    private final String expected;
    private final String actual;
    private final String reference;
    private final transient Facts facts;

    /**
     * What the audit trail keeps of the refused step. Each part is empty if it is not known.
     *
     * @param sender the party whose signature had been verified
     * @param sha256 of the message
     * @param party the registered party that the refusal is about. A message may only have claimed to be from it.
     * @param reported whether that party found the failure, and told us
     */
    public record Facts(String login, String sender, String sha256, String party, boolean reported) {
        static final Facts NONE = new Facts("", "", "", "", false);
    }

    public Refusal(ErrorCode error, Object expected, @Nullable Object actual) {
        this(error, oneLine(expected), oneLine(actual), newReference(), Facts.NONE, null);
    }

    private Refusal(
            ErrorCode error, String expected, String actual, String reference, Facts facts, @Nullable Throwable cause) {
        super(error.code() + ": expected " + expected + ", got " + actual, cause, false, false);
        this.error = error;
        this.expected = expected;
        this.actual = actual;
        this.reference = reference;
        this.facts = facts;
    }

    /** Any other exception is our own fault, and becomes the cause of an internal error. */
    public static Refusal of(Throwable thrown) {
        return thrown instanceof Refusal refusal
                ? refusal
                : new Refusal(
                        ErrorCode.INTERNAL_ERROR,
                        "no fault in Ciconia",
                        thrown.getClass().getName(),
                        newReference(),
                        Facts.NONE,
                        thrown);
    }

    public static void unlessEqual(ErrorCode error, String expected, @Nullable String actual) {
        if (!expected.equals(actual)) {
            throw new Refusal(error, expected, actual);
        }
    }

    /** Whether a text in the form of a reference has only the characters that Ciconia uses. */
    public static boolean couldHaveMade(String reference) {
        return reference.chars().allMatch(letter -> letter == '-' || ALPHABET.indexOf(letter) >= 0);
    }

    public ErrorCode error() {
        return error;
    }

    public String expected() {
        return expected;
    }

    public String actual() {
        return actual;
    }

    /** The reference travels with the failure, so the citizen's page and the log of every hop agree. */
    public String reference() {
        return reference;
    }

    public Facts facts() {
        return facts;
    }

    /** For a failure that an earlier hop has already given a reference. */
    public Refusal withReference(String other) {
        return new Refusal(error, expected, actual, other, facts, getCause());
    }

    /** The same failure of another login, with a reference of its own. */
    public Refusal again() {
        return withReference(newReference());
    }

    public Refusal withActual(String other) {
        return new Refusal(error, expected, other, reference, facts, getCause());
    }

    /** Adds the facts that it does not have yet. */
    public Refusal about(String login, String sender, String sha256) {
        return with(new Facts(
                either(facts.login, login),
                either(facts.sender, sender),
                either(facts.sha256, sha256),
                facts.party,
                facts.reported));
    }

    /** Names the party that it is about, unless it names one already. */
    public Refusal concerning(String party) {
        return with(new Facts(facts.login, facts.sender, facts.sha256, either(facts.party, party), facts.reported));
    }

    public Refusal reportedBy(String party) {
        return with(new Facts(facts.login, facts.sender, facts.sha256, party, true));
    }

    private Refusal with(Facts known) {
        return new Refusal(error, expected, actual, reference, known, getCause());
    }

    /** The text without its code. */
    public String sentence() {
        return "Expected " + expected + ", got " + actual + ".";
    }

    public String logLine() {
        return reference + " " + getMessage();
    }

    /** Makes a sender's text safe for a log line. */
    public static String oneLine(@Nullable Object detail) {
        String text = detail == null ? "none" : detail.toString();
        String cut = text.length() > LONGEST_DETAIL ? text.substring(0, LONGEST_DETAIL) + "..." : text;
        return LINE_BREAKERS.matcher(cut).replaceAll(" ");
    }

    private static String either(String known, String otherwise) {
        return known.isEmpty() ? otherwise : known;
    }

    private static String newReference() {
        StringBuilder letters = new StringBuilder();
        ThreadLocalRandom.current().ints(10, 0, ALPHABET.length()).forEach(i -> letters.append(ALPHABET.charAt(i)));
        return letters.insert(5, '-').toString();
    }
}
