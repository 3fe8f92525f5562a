package org.ciconia.saml.problem;

import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A login that stopped. The reference travels with it, so every hop's log and the citizen's page agree.
 *
 * @param cause what was expected and what came, for this server's operator alone
 */
public record Failure(
        Problem problem, String reference, @Nullable Refusal cause) {
    /** No letters that look like digits: citizens read references out over the phone. */
    private static final String ALPHABET = "23456789ABCDEFGHJKMNPQRSTVWXYZ";

    public static final String REFERENCE_PATTERN = "[0-9A-Z]{5}-[0-9A-Z]{5}";

    public Failure(Problem problem, String reference) {
        this(problem, reference, null);
    }

    public static Failure of(Refusal refusal) {
        return of(refusal.problem()).because(refusal);
    }

    public Failure because(Refusal refusal) {
        return new Failure(problem, reference, refusal);
    }

    public static Failure of(Problem problem) {
        return new Failure(problem, referencePart() + "-" + referencePart());
    }

    private static String referencePart() {
        return ThreadLocalRandom.current()
                .ints(5, 0, ALPHABET.length())
                .mapToObj(i -> ALPHABET.substring(i, i + 1))
                .collect(Collectors.joining());
    }
}
