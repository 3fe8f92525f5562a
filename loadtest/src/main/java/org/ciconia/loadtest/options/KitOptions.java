package org.ciconia.loadtest.options;

import static java.util.Objects.requireNonNull;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.ciconia.common.CommandFailure;
import org.ciconia.common.table.Tables;

/** The options as the user wrote them. Reading one ticks it off, so that any left over can be refused. */
public final class KitOptions {
    private static final String PREFIX = "knee.";
    private static final List<String> NAMES = List.of(
            "options",
            "workload",
            "tier",
            "cores",
            "warm-up",
            "family",
            "countries",
            "citizens",
            "client",
            "apache",
            "target",
            "url",
            "login",
            "hosts",
            "ca",
            "metrics",
            "token",
            "shared-cores",
            "budget",
            "max-rate",
            "p95",
            "errors",
            "reuse",
            "users",
            "peak",
            "bursts",
            "workers",
            "service",
            "pause",
            "rates",
            "step",
            "generators",
            "start",
            "merge",
            "compare",
            "at-least",
            "baseline",
            "out");

    /** @param folder where a relative path in it starts */
    private record Value(String text, Path folder) {}

    private final Map<String, Value> unread = new TreeMap<>();

    /** The command line wins over the file. */
    public KitOptions(Map<String, String> properties, Path folder) {
        Map<String, String> ours = new HashMap<>();
        properties.forEach((name, text) -> {
            if (name.startsWith(PREFIX)) {
                ours.put(name, text);
            } else if (NAMES.contains(name)) {
                throw new CommandFailure("-D" + name + " would have no effect. Write -D" + PREFIX + name + ".");
            }
        });
        addAll(ours, folder);
        Optional<Path> file = path("options");
        if (file.isPresent()) {
            addAll(Tables.pairs(file.get()), requireNonNull(file.get().getParent()));
            addAll(ours, folder);
            unread.remove("options");
        }
    }

    /** @param reader throws a CommandFailure to say what it expects */
    public <T> Optional<T> read(String name, Function<String, T> reader) {
        return take(name, value -> reader.apply(value.text()));
    }

    public <T> T require(String name, Function<String, T> reader, String by) {
        return read(name, reader).orElseThrow(() -> new CommandFailure(by + " needs " + PREFIX + name + "."));
    }

    public Optional<Path> path(String name) {
        return take(name, value -> resolve(value, value.text()));
    }

    public List<Path> paths(String name) {
        return take(name, value -> Parsers.list(value.text(), text -> resolve(value, text)))
                .orElse(List.of());
    }

    public boolean has(String name) {
        return unread.containsKey(name);
    }

    public void refuseUnread() {
        if (!unread.isEmpty()) {
            throw new CommandFailure(PREFIX + unread.keySet().iterator().next()
                    + " does not go with the other options. See docs/load-testing.md.");
        }
    }

    private <T> Optional<T> take(String name, Function<Value, T> reader) {
        try {
            return Optional.ofNullable(unread.remove(name)).map(reader);
        } catch (CommandFailure | InvalidPathException e) {
            throw new CommandFailure(PREFIX + name + ": " + e.getMessage() + ".", e);
        }
    }

    private static Path resolve(Value value, String text) {
        return value.folder().resolve(text).toAbsolutePath().normalize();
    }

    private void addAll(Map<String, String> values, Path folder) {
        values.forEach((written, text) -> {
            String name = NAMES.stream()
                    .filter(known -> plain(known).equals(plain(written)))
                    .findFirst()
                    .orElseThrow(() -> new CommandFailure(
                            "'" + written + "' is not an option. These are: " + String.join(", ", NAMES) + "."));
            if (text.isBlank()) {
                throw new CommandFailure(PREFIX + name + " has no value.");
            }
            unread.put(name, new Value(text.strip(), folder));
        });
    }

    private static String plain(String name) {
        return name.toLowerCase(Locale.ROOT).replaceFirst("^knee\\.", "").replaceAll("[-_ ]", "");
    }
}
