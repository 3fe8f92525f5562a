package org.ciconia.net.report;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ciconia.net.results.Statistics;

public record Table(String title, String hint, List<String> columns, List<List<String>> rows) {
    /** @param columns separated by bars */
    public static Table of(String title, String hint, String columns, Stream<List<Object>> rows) {
        return new Table(
                title,
                hint,
                List.of(columns.split("\\|")),
                rows.map(row -> row.stream()
                                .map(cell -> cell instanceof Double value ? number(value) : cell.toString())
                                .toList())
                        .toList());
    }

    /** Three digits, or all before the point. Empty if it was not measured. */
    public static String number(double value) {
        if (!Double.isFinite(value)) {
            return "";
        }
        return Math.abs(value) >= 100
                ? String.valueOf(Math.round(value))
                : BigDecimal.valueOf(value)
                        .round(new MathContext(3))
                        .stripTrailingZeros()
                        .toPlainString();
    }

    public static String loss(double lost, double sent) {
        Statistics.Share share = Statistics.share(lost, sent);
        return sent > 0
                ? number(share.percent()) + " (" + number(share.low()) + " to " + number(share.high()) + ")"
                : "";
    }

    public List<String> lines() {
        List<List<String>> all =
                Stream.concat(Stream.of(columns), rows.stream()).toList();
        return all.stream()
                .map(row -> IntStream.range(0, row.size())
                        .mapToObj(column -> row.get(column)
                                + " "
                                        .repeat(all.stream()
                                                        .mapToInt(other -> other.get(column)
                                                                .length())
                                                        .max()
                                                        .orElse(0)
                                                - row.get(column).length()))
                        .collect(Collectors.joining("  "))
                        .stripTrailing())
                .toList();
    }
}
