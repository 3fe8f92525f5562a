package org.ciconia.net.report;

import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ciconia.net.results.Metric;
import org.ciconia.net.results.Reading;
import org.ciconia.net.results.Readings;
import org.ciconia.net.results.Trial;

/** A row for each reading. What was not measured is an empty cell. */
final class ReadingsCsv {
    private ReadingsCsv() {}

    static String of(Readings readings) {
        List<Metric> metrics = readings.all().stream()
                .flatMap(reading -> reading.figures().values().keySet().stream())
                .distinct()
                .sorted()
                .toList();
        StringBuilder csv = new StringBuilder("at,test,round,way,ip,offered_mbps,bytes,variant,failure");
        metrics.forEach(metric -> csv.append(',').append(metric.key()));
        for (Reading reading : readings.all()) {
            Trial trial = reading.trial();
            csv.append('\n')
                    .append(Stream.of(
                                    reading.at(),
                                    trial.test(),
                                    trial.round(),
                                    trial.way(),
                                    trial.ip(),
                                    trial.mbps(),
                                    trial.bytes(),
                                    text(trial.variant()),
                                    text(Objects.requireNonNullElse(reading.failure(), "")))
                            .map(String::valueOf)
                            .collect(Collectors.joining(",")));
            metrics.forEach(metric -> csv.append(',')
                    .append(
                            Double.isNaN(reading.get(metric))
                                    ? ""
                                    : BigDecimal.valueOf(reading.get(metric))
                                            .stripTrailingZeros()
                                            .toPlainString()));
        }
        return csv + "\n";
    }

    /** The apostrophe keeps a spreadsheet from running it. */
    private static String text(String cell) {
        return '"' + cell.replaceFirst("^(?=\\s*[=+@-])", "'").replace("\"", "\"\"") + '"';
    }
}
