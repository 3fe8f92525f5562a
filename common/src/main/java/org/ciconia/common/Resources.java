package org.ciconia.common;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Files that ship with this program, with a value for each {@code @NAME@} in them. */
public final class Resources {
    private static final Pattern NAME = Pattern.compile("@(\\w+)@");

    private Resources() {}

    public static String filled(Class<?> owner, String resource, Map<String, ?> values) throws IOException {
        try (InputStream template = Objects.requireNonNull(owner.getResourceAsStream(resource), resource)) {
            return NAME.matcher(new String(template.readAllBytes(), UTF_8))
                    .replaceAll(name ->
                            Matcher.quoteReplacement(Objects.requireNonNull(values.get(name.group(1)), name.group())
                                    .toString()));
        }
    }
}
