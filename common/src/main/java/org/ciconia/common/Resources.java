package org.ciconia.common;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the text files that ship inside our jars. */
public final class Resources {
    private static final Pattern PLACEHOLDER = Pattern.compile("@(\\w+)@");

    private Resources() {}

    public static String text(Class<?> owner, String name) {
        try (InputStream in = requireNonNull(owner.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Returns the text with each {@code @NAME@} replaced by the value of that name. */
    public static String filled(Class<?> owner, String name, Map<String, ?> values) {
        return PLACEHOLDER
                .matcher(text(owner, name))
                .replaceAll(found -> Matcher.quoteReplacement(requireNonNull(values.get(found.group(1)), found.group())
                        .toString()));
    }
}
