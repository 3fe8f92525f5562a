package org.ciconia.loadtest.workload;

import java.net.URI;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ciconia.common.CommandFailure;
import org.ciconia.common.table.Row;
import org.ciconia.common.table.Tables;
import org.ciconia.loadtest.options.Parsers;

/** Someone else's login, from a short file. In its values, {@code ${column}} stands for a cell of the citizens file. */
public final class DescribedLogin implements Workload {
    private static final Pattern COLUMN = Pattern.compile("\\$\\{([^}]+)}");
    private static final String FIELD = "fields.";

    private record Variant(Map<String, String> fields, String success) {}

    private final URI start;
    private final List<Variant> variants;
    private final AtomicInteger turn = new AtomicInteger();

    public DescribedLogin(Path file, Optional<Path> citizens) {
        Map<String, String> given = new HashMap<>(Tables.pairs(file));
        this.start = Parsers.url(required(given, "start", file));
        String success = required(given, "success", file);
        Map<String, String> fields = new HashMap<>();
        given.forEach((name, value) -> {
            if (!name.startsWith(FIELD)) {
                throw new CommandFailure(file + ": '" + name + "' is not one of start, fields, success.");
            }
            fields.put(name.substring(FIELD.length()), value);
        });
        Variant written = new Variant(fields, success);
        List<String> columns = COLUMN.matcher(success + " " + fields.values())
                .results()
                .map(match -> match.group(1))
                .toList();
        if (columns.isEmpty() != citizens.isEmpty()) {
            throw new CommandFailure(
                    columns.isEmpty()
                            ? file + " uses no ${column} of knee.citizens."
                            : file + " uses the columns " + columns + ", so it needs knee.citizens.");
        }
        this.variants = citizens.map(table -> Tables.read(table, columns).stream()
                        .map(row -> filled(written, row))
                        .toList())
                .orElse(List.of(written));
    }

    public URI start() {
        return start;
    }

    @Override
    public Script next() {
        Variant variant = variants.get(Math.floorMod(turn.getAndIncrement(), variants.size()));
        return new FormLogin(
                new Call(start, null),
                variant.fields(),
                page -> page.text().contains(variant.success()) ? Optional.of(new Move.Succeed()) : Optional.empty());
    }

    private static Variant filled(Variant written, Row row) {
        UnaryOperator<String> fill = text -> COLUMN.matcher(text)
                .replaceAll(match -> Matcher.quoteReplacement(row.required(match.group(1), Function.identity())));
        Map<String, String> fields = new HashMap<>(written.fields());
        fields.replaceAll((name, value) -> fill.apply(value));
        return new Variant(fields, fill.apply(written.success()));
    }

    private static String required(Map<String, String> given, String name, Path file) {
        String value = given.remove(name);
        if (value == null || value.isBlank()) {
            throw new CommandFailure(file + " needs a line '" + name + ": ...'.");
        }
        return value.strip();
    }
}
