package org.ciconia.sensors.device;

import java.util.Locale;
import java.util.Optional;
import org.ciconia.identity.problem.InvalidInput;

/** A device's address in its one spelling: lower-case hexadecimal digits without separators. */
public record Mac(String text) {
    public Mac {
        text = plain(text);
        InvalidInput.unless(
                isPlain(text), "A mac is 1 to 16 hexadecimal digits, such as 00:12:4b:00:01:02:03:04 or 123.");
    }

    public static Optional<Mac> parse(String typed) {
        return isPlain(plain(typed)) ? Optional.of(new Mac(typed)) : Optional.empty();
    }

    private static String plain(String typed) {
        return typed.strip().replaceAll("[:.-]", "").toLowerCase(Locale.ROOT);
    }

    private static boolean isPlain(String text) {
        return text.matches("[0-9a-f]{1,16}");
    }

    @Override
    public String toString() {
        return text;
    }
}
