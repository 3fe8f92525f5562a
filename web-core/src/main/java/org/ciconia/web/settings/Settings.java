package org.ciconia.web.settings;

import java.util.function.Function;
import java.util.regex.Pattern;
import org.ciconia.identity.model.Country;
import org.ciconia.identity.problem.InvalidInput;
import org.jspecify.annotations.Nullable;

/** Checks on settings, each naming the setting. */
public final class Settings {
    private static final Pattern NAME = Pattern.compile("[a-z0-9][a-z0-9-]{0,62}");

    private Settings() {}

    public static <T> T required(@Nullable T value, String setting) {
        if (value == null) {
            throw new InvalidInput(setting + " must be set");
        }
        return value;
    }

    /** A name that is safe in a URL and in a cookie's name. */
    public static String name(@Nullable String value, String setting) {
        String name = required(value, setting);
        check(
                NAME.matcher(name).matches(),
                setting + " must be lower-case letters, digits and dashes, not '" + name + "'");
        return name;
    }

    public static Country country(@Nullable String value, String setting) {
        String code = required(value, setting);
        check(
                code.matches("[A-Za-z]{2}"),
                setting + " must be a two-letter code, not '" + code + "'. In YAML, quote \"NO\"");
        return Country.of(code);
    }

    public static <V, T> T read(V value, Function<V, T> reader, String setting) {
        return InvalidInput.about(setting, () -> reader.apply(value));
    }

    public static void check(boolean holds, String otherwise) {
        if (!holds) {
            throw new InvalidInput(otherwise);
        }
    }
}
