package org.ciconia.net.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.apache.commons.csv.QuoteMode;
import org.ciconia.net.results.Metric;
import org.ciconia.net.results.Reading;
import org.ciconia.net.results.Readings;
import org.ciconia.net.results.Trial;

/** Writes readings.csv, with a row for each reading. What was not measured is an empty cell. */
final class ReadingsCsv {
    private static final CSVFormat PLAIN =
            CSVFormat.RFC4180.builder().setRecordSeparator('\n').get();
    private static final CSVFormat QUOTED =
            PLAIN.builder().setQuoteMode(QuoteMode.ALL).get();
    private static final List<String> COLUMNS =
            List.of("at", "test", "round", "way", "ip", "offered_mbps", "bytes", "variant", "failure");

    private ReadingsCsv() {}

    static void write(Readings readings, Path file) throws IOException {
        List<Metric> metrics = readings.all().stream()
                .flatMap(reading -> reading.figures().values().keySet().stream())
                .distinct()
                .sorted()
                .toList();
        try (CSVPrinter csv = PLAIN.print(file, UTF_8)) {
            csv.printRecord(Stream.concat(COLUMNS.stream(), metrics.stream().map(Metric::key)));
            for (Reading reading : readings.all()) {
                Trial trial = reading.trial();
                for (Object cell : List.of(
                        reading.at(),
                        trial.test(),
                        trial.round(),
                        trial.way(),
                        trial.ip(),
                        trial.mbps(),
                        trial.bytes())) {
                    csv.print(cell);
                }
                for (String text : List.of(trial.variant(), Objects.toString(reading.failure(), ""))) {
                    // The apostrophe keeps a spreadsheet from running the text as a formula.
                    QUOTED.print(text.replaceFirst("^(?=\\s*[=+@-])", "'"), csv.getOut(), false);
                }
                csv.printRecord(metrics.stream().map(metric -> number(reading.get(metric))));
            }
        }
    }

    private static String number(double value) {
        return Double.isNaN(value)
                ? ""
                : BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
    }
}
