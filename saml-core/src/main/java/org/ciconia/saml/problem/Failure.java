package org.ciconia.saml.problem;

import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;

/** A login that stopped. The reference travels with it, so every hop's log and the citizen's page agree. */
public record Failure(Problem problem, String reference) {
    /** No letters that look like digits: citizens read references out over the phone. */
    private static final String ALPHABET = "23456789ABCDEFGHJKMNPQRSTVWXYZ";

    public static final String REFERENCE_PATTERN = "[0-9A-Z]{5}-[0-9A-Z]{5}";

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
