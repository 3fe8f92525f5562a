package org.ciconia.identity.keys;

import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * When partners were last told something new about a key. The times are comments in {@code stages.properties}, so they
 * change together with the stages, and a server of the first release reads past them.
 *
 * @param listed since when our metadata has had the key's present certificate; absent if no partner can lack it
 * @param left when the key was last in use; absent if it never was, or still is
 */
record KeyTimes(@Nullable Instant listed, @Nullable Instant left) {
    static final KeyTimes NONE = new KeyTimes(null, null);

    private static final String ABSENT = "-";

    /** Empty if the first release wrote the file, or if the comment is damaged. */
    static Optional<KeyTimes> in(String stages, String name) {
        Matcher line = Pattern.compile("(?m)^# " + Pattern.quote(name) + " listed (\\S+) left (\\S+)$")
                .matcher(stages);
        try {
            return line.find() ? Optional.of(new KeyTimes(time(line.group(1)), time(line.group(2)))) : Optional.empty();
        } catch (DateTimeParseException e) {
            return Optional.empty();
        }
    }

    /** If no time was noted, we assume the latest possible one: the folder's last change. */
    static KeyTimes atTheLatest(Stage stage, Instant lastChange) {
        return switch (stage) {
            case PUBLISHED -> new KeyTimes(lastChange, null);
            case PREVIOUS, RETIRED -> new KeyTimes(null, lastChange);
            case ACTIVE, NEW -> NONE;
        };
    }

    KeyTimes after(Stage from, Stage to, Instant now) {
        if (from == to) {
            return this;
        }
        return switch (to) {
            case PUBLISHED -> listedAt(now);
            case PREVIOUS -> new KeyTimes(listed, now);
            case ACTIVE -> new KeyTimes(listed, null);
            case NEW, RETIRED -> this;
        };
    }

    KeyTimes listedAt(Instant now) {
        return new KeyTimes(now, left);
    }

    String asComment(String name) {
        return "# " + name + " listed " + Objects.toString(listed, ABSENT) + " left " + Objects.toString(left, ABSENT);
    }

    private static @Nullable Instant time(String text) {
        return text.equals(ABSENT) ? null : Instant.parse(text);
    }
}
