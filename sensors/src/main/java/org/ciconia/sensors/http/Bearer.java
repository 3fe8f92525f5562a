package org.ciconia.sensors.http;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the token of an Authorization header. */
public final class Bearer {
    private static final Pattern HEADER = Pattern.compile("(?i)Bearer +(\\S.*)");

    private Bearer() {}

    public static Optional<String> token(@Nullable String header) {
        return Optional.ofNullable(header)
                .map(HEADER::matcher)
                .filter(Matcher::matches)
                .map(bearer -> bearer.group(1).strip());
    }
}
