package org.ciconia.sensors.page;

import java.text.DecimalFormatSymbols;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ciconia.sensors.readings.Interval;
import org.ciconia.sensors.text.Texts;

/**
 * A report for a spreadsheet in the reader's language. Where that has a decimal comma, semicolons part the cells, since such a
 * spreadsheet would take 12.5 for the 12th of May.
 */
record Csv(Report report) {
    /** Without it, Excel does not read UTF-8. */
    private static final String BYTE_ORDER_MARK = "\ufeff";

    private static final Pattern FORMULA = Pattern.compile("(?U)^(\\s*[-=+@＝＋－＠]|[\\t\\r\\n])");

    String fileName() {
        return "sensors-" + report.span().interval().key() + "-"
                + report.span().start().toLocalDate() + ".csv";
    }

    String text() {
        Texts texts = report.texts();
        Stream<String> headings = Stream.concat(
                Stream.of("csv.time", "csv.mac", "csv.device", "csv.invented").map(texts::get),
                Stream.of(Measure.values()).map(measure -> measure.heading(texts)));
        StringBuilder csv = new StringBuilder(BYTE_ORDER_MARK).append(line(headings.map(Csv::quoted)));
        for (Logbook logbook : report.logbooks()) {
            logbook.filledRows().forEach(row -> csv.append(line(cells(logbook, row))));
        }
        return csv.toString();
    }

    private Stream<String> cells(Logbook logbook, Logbook.Row row) {
        Texts texts = report.texts();
        List<String> identity = List.of(
                report.span().interval() == Interval.DAY
                        ? row.time().toOffsetDateTime().toString()
                        : row.time().toLocalDate().toString(),
                quoted(logbook.source().mac()),
                quoted(logbook.source().name()),
                texts.get(logbook.source().invented() ? "yes" : "no"));
        return Stream.concat(
                identity.stream(),
                Stream.of(Measure.values())
                        .map(measure -> row.get(measure)
                                .map(value -> measure.number(value, texts))
                                .orElse("")));
    }

    private String line(Stream<String> cells) {
        boolean decimalComma =
                DecimalFormatSymbols.getInstance(report.texts().language()).getDecimalSeparator() == ',';
        return cells.collect(Collectors.joining(decimalComma ? ";" : ",", "", "\r\n"));
    }

    /** An apostrophe keeps a spreadsheet from running a name as a formula. */
    private static String quoted(String text) {
        return '"' + (FORMULA.matcher(text).find() ? "'" : "") + text.replace("\"", "\"\"") + '"';
    }
}
