package org.ciconia.common.table;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.ciconia.common.CommandFailure;

/** Reads a list of records from a CSV or YAML file, as people really save them. */
public final class Tables {
    private static final long MOST_BYTES = 32L * 1024 * 1024;

    private Tables() {}

    /** @param required the columns by which a CSV header is recognised */
    public static List<Row> read(Path file, List<String> required) {
        String text = text(file);
        boolean yaml = file.toString().toLowerCase(Locale.ROOT).matches(".*\\.ya?ml");
        List<Row> rows = yaml ? YamlRows.read(file, text) : CsvRows.read(file, text, required);
        if (rows.isEmpty()) {
            throw new CommandFailure(file + " holds no records");
        }
        return rows;
    }

    /** Reads a YAML file of settings. Nested names are joined by dots, and the items of a list by commas. */
    public static Map<String, String> pairs(Path file) {
        return YamlRows.pairs(file, text(file));
    }

    private static String text(Path file) {
        try {
            if (Files.size(file) > MOST_BYTES) {
                throw new CommandFailure(file + " is larger than 32 MiB");
            }
            return Files.readString(file).replace("\uFEFF", "");
        } catch (CharacterCodingException e) {
            throw new CommandFailure(file + " is not UTF-8: save it with that encoding", e);
        } catch (NoSuchFileException e) {
            throw new CommandFailure("there is no file " + file, e);
        } catch (IOException e) {
            throw new CommandFailure("Cannot read " + file + ": " + e, e);
        }
    }
}
