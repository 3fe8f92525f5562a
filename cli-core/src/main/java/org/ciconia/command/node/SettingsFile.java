package org.ciconia.command.node;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.ciconia.common.CommandFailure;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;

/** A server's settings as the server reads them: nested or dotted, in any spelling, and later documents win. */
public record SettingsFile(Map<String, String> values) {
    public static SettingsFile read(Path file) {
        Map<String, String> values = new HashMap<>();
        try {
            new Yaml().loadAll(Files.readString(file)).forEach(document -> flatten("", document, values));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (YAMLException | IllegalArgumentException e) {
            // The parser's message quotes the line, which may hold a password.
            String where = e instanceof MarkedYAMLException marked
                    ? " at line " + (marked.getProblemMark().getLine() + 1)
                    : "";
            throw new CommandFailure(file + " is not valid YAML" + where + ".");
        }
        return new SettingsFile(values);
    }

    public Optional<String> value(String name) {
        return Optional.ofNullable(values.get("." + uniform(name)));
    }

    private static void flatten(String name, @Nullable Object node, Map<String, String> values) {
        if (node instanceof Map<?, ?> map) {
            map.forEach((key, child) -> flatten(name + "." + uniform(String.valueOf(key)), child, values));
        } else if (node != null) {
            values.put(name, node.toString());
        }
    }

    private static String uniform(String name) {
        return name.replaceAll("[-_]", "").toLowerCase(Locale.ROOT);
    }
}
