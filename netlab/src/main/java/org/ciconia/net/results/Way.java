package org.ciconia.net.results;

import java.util.List;

/** Site A is where the command runs, and site B has the responder. */
public enum Way {
    A_TO_B("A to B"),
    B_TO_A("B to A"),
    BOTH("both at once");

    public static final List<Way> EACH = List.of(A_TO_B, B_TO_A);

    private final String words;

    Way(String words) {
        this.words = words;
    }

    public String words() {
        return words;
    }
}
