package org.ciconia.identity.model;

import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.identity.problem.Refusal;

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

    public static Optional<Level> ofKey(String key) {
        return Arrays.stream(values()).filter(level -> level.key().equals(key)).findFirst();
    }

    /** If a level was too low, the one that came. */
    public static Optional<Level> heldIn(Refusal refusal) {
        return refusal.error() == ErrorCode.LEVEL_TOO_LOW
                ? ofKey(refusal.actual()).or(() -> ofUri(refusal.actual()))
                : Optional.empty();
    }

    /** Reads what a person types: a name in any case, or a QAA number. */
    public static Level parse(String text) {
        return Arrays.stream(values())
                .filter(level -> level.name().equalsIgnoreCase(text.strip()))
                .findFirst()
                .or(() -> ofQaa(text.strip()))
                .orElseThrow(() -> new InvalidInput(
                        "'" + text + "' is not a level: use minimal, low, substantial, high, or 1 to 4"));
    }

    /**
     * The levels that a requester accepts: a minimum, or an exact list.
     *
     * @param level the minimum, or the lowest notified level in the list
     * @param exactly URIs; empty if the level is a minimum
     */
    public record Assurance(Level level, List<String> exactly) {
        public static Assurance atLeast(Level level) {
            return new Assurance(level, List.of());
        }

        public static Assurance oneOf(List<String> uris) {
            return new Assurance(
                    uris.stream()
                            .flatMap(uri -> Level.ofUri(uri).stream())
                            .min(Comparator.naturalOrder())
                            .orElse(Level.MINIMAL),
                    uris);
        }

        /** Whether someone who reaches this level, and these non-notified ones, can be accepted. */
        public boolean isWithin(Level highest, Collection<String> nonNotified) {
            return exactly.isEmpty()
                    ? highest.meets(level)
                    : listedUpTo(highest).isPresent() || !Collections.disjoint(exactly, nonNotified);
        }

        /** The identity as it may be reported. For an exact list a notified level may be stated lower, but never higher. */
        public Optional<Identity> accept(Identity identity) {
            if (exactly.isEmpty()) {
                return Optional.of(identity.at(identity.level()))
                        .filter(same -> same.level().meets(level));
            }
            return exactly.contains(identity.levelUri())
                    ? Optional.of(identity)
                    : listedUpTo(identity.level()).map(identity::at);
        }

        /** Drops every level below this one. A non-notified level has no rank, so it is dropped too. */
        public Assurance noLowerThan(Level least) {
            if (least == Level.MINIMAL || exactly.isEmpty()) {
                return level.meets(least) ? this : atLeast(least);
            }
            List<String> left = exactly.stream()
                    .filter(uri -> Level.ofUri(uri)
                            .filter(listed -> listed.meets(least))
                            .isPresent())
                    .toList();
            if (left.isEmpty()) {
                throw new Refusal(ErrorCode.LEVEL_NOT_ALLOWED, "a request for at least " + least.key(), this);
            }
            return oneOf(left);
        }

        private Optional<Level> listedUpTo(Level highest) {
            return exactly.stream()
                    .flatMap(uri -> Level.ofUri(uri).stream())
                    .filter(highest::meets)
                    .max(Comparator.naturalOrder());
        }

        @Override
        public String toString() {
            return exactly.isEmpty() ? "at least " + level.key() : "one of " + exactly;
        }
    }
}
