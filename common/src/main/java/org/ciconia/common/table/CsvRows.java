package org.ciconia.common.table;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.ciconia.common.CommandFailure;

/** The header is the first line that holds the required columns, and it shows which separator is used. */
final class CsvRows {
    private static final List<String> SEPARATORS = List.of(",", ";", "\t", "|");

    private CsvRows() {}

    static List<Row> read(Path file, String text, List<String> required) {
        List<String> lines = text.lines().toList();
        List<String> wanted = required.stream().map(Row::key).toList();
        for (int i = 0; i < lines.size(); i++) {
            for (String separator : SEPARATORS) {
                if (Arrays.stream(lines.get(i).split(Pattern.quote(separator)))
                        .map(Row::key)
                        .toList()
                        .containsAll(wanted)) {
                    return rows(file, String.join("\n", lines.subList(i, lines.size())), separator, i);
                }
            }
        }
        throw new CommandFailure(file + " has no header line with the columns " + required);
    }

    private static List<Row> rows(Path file, String table, String separator, int linesAbove) {
        CSVFormat format = CSVFormat.RFC4180
                .builder()
                .setDelimiter(separator)
                .setIgnoreSurroundingSpaces(true)
                .get();
        try (CSVParser parser = CSVParser.parse(table, format)) {
            List<Row> rows = new ArrayList<>();
            Iterator<CSVRecord> records = parser.iterator();
            List<String> header = records.next().toList();
            while (records.hasNext()) {
                CSVRecord record = records.next();
                if (!record.stream().allMatch(String::isBlank)) {
                    rows.add(fill(new Row(file, linesAbove + parser.getCurrentLineNumber()), header, record));
                }
            }
            return rows;
        } catch (IOException | UncheckedIOException e) {
            throw new CommandFailure(file + " is not valid CSV: " + e.getMessage(), e);
        }
    }

    private static Row fill(Row row, List<String> header, CSVRecord record) {
        for (int i = 0; i < record.size(); i++) {
            if (i < header.size() && !header.get(i).isBlank()) {
                row.put(header.get(i), record.get(i));
            } else if (!record.get(i).isBlank()) {
                throw row.problem(
                        "cell " + (i + 1) + " has no column name. Put quotes around a value that holds the separator");
            }
        }
        return row;
    }
}
