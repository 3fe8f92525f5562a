package org.ciconia.common.table;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.ciconia.common.CommandFailure;

/** One record of a file. Column names match whatever their case, spaces, dashes or underscores. */
public final class Row {
    private final String place;
    private final Map<String, String> cells = new LinkedHashMap<>();
    private final List<String> columns = new ArrayList<>();

    Row(Path file, long line) {
        this.place = file + ", line " + line;
    }

    void put(String column, String value) {
        if (cells.put(key(column), value.strip()) != null) {
            throw problem("'" + column + "' is given twice");
        }
        columns.add(column.strip());
    }

    /** Returns the column names as they are spelt in the file. */
    public List<String> columns() {
        return List.copyOf(columns);
    }

    /** @param reader throws IllegalArgumentException for a bad value, and its message is given with the line */
    public <T> Optional<T> optional(String column, Function<String, T> reader) {
        try {
            return Optional.ofNullable(cells.get(key(column)))
                    .filter(text -> !text.isEmpty())
                    .map(reader);
        } catch (IllegalArgumentException e) {
            throw problem(column + ": " + e.getMessage());
        }
    }

    public <T> T required(String column, Function<String, T> reader) {
        return optional(column, reader).orElseThrow(() -> problem(column + " is missing"));
    }

    /** Refuses unknown columns, so that a misspelt one is not dropped in silence. */
    public void refuseColumnsOtherThan(List<String> known) {
        List<String> keys = known.stream().map(Row::key).toList();
        for (String column : cells.keySet()) {
            if (!keys.contains(column)) {
                throw problem("'" + column + "' is not one of " + known);
            }
        }
    }

    public CommandFailure problem(String what) {
        return new CommandFailure(place + ": " + what);
    }

    static String key(String column) {
        return column.toLowerCase(Locale.ROOT).replaceAll("[\\s\\h_\"-]", "");
    }
}
