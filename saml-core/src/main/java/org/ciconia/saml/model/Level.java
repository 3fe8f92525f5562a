package org.ciconia.saml.model;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** Levels of assurance, lowest first. They are STORK's QAA 1 to 4; eIDAS has no name for the first. */
public enum Level {
    MINIMAL(1),
    LOW(2),
    SUBSTANTIAL(3),
    HIGH(4);

    private static final String EIDAS = "http://eidas.europa.eu/LoA/";
    private static final String STORK = "http://www.stork.gov.eu/1.0/citizenQAALevel/";
    private static final Pattern QAA = Pattern.compile("0?[1-4]");

    private final int qaa;

    Level(int qaa) {
        this.qaa = qaa;
    }

    public boolean meets(Level asked) {
        return compareTo(asked) >= 0;
    }

    public int qaa() {
        return qaa;
    }

    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    public String uri() {
        return this == MINIMAL ? STORK + qaa() : EIDAS + key();
    }

    public static Optional<Level> ofQaa(String number) {
        return QAA.matcher(number).matches() ? Optional.of(values()[Integer.parseInt(number) - 1]) : Optional.empty();
    }

    public static Optional<Level> ofUri(String uri) {
        return Arrays.stream(values())
                .filter(level -> uri.equals(level.uri()) || uri.equals(STORK + level.qaa()))
                .findFirst();
    }

    /** Reads what a person types: a name in any case, or a QAA number. */
    public static Level parse(String text) {
        return Arrays.stream(values())
                .filter(level -> level.name().equalsIgnoreCase(text.strip()))
                .findFirst()
                .or(() -> ofQaa(text.strip()))
                .orElseThrow(() -> new IllegalArgumentException(
                        "'" + text + "' is not a level: use minimal, low, substantial, high, or 1 to 4"));
    }
}
