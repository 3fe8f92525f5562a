package org.ciconia.net.report;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ciconia.common.Statistics;
import org.ciconia.net.results.Figures;

public record Table(String title, String hint, List<String> columns, List<List<String>> rows) {
    /** @param columns separated by bars */
    public static Table of(String title, String hint, String columns, Stream<List<Object>> rows) {
        return new Table(
                title,
                hint,
                List.of(columns.split("\\|")),
                rows.map(row -> row.stream()
                                .map(cell -> cell instanceof Double value ? Figures.format(value) : cell.toString())
                                .toList())
                        .toList());
    }

    public static String loss(double lost, double sent) {
        Statistics.Share share = Statistics.share(lost, sent);
        return sent > 0
                ? Figures.format(share.percent()) + " (" + Figures.format(share.low()) + " to "
                        + Figures.format(share.high()) + ")"
                : "";
    }

    public List<String> lines() {
        List<List<String>> all =
                Stream.concat(Stream.of(columns), rows.stream()).toList();
        String format = IntStream.range(0, columns.size())
                .mapToObj(column -> "%-" + width(all, column) + "s")
                .collect(Collectors.joining("  "));
        return all.stream()
                .map(row -> format.formatted(row.toArray()).stripTrailing())
                .toList();
    }

    private static int width(List<List<String>> rows, int column) {
        return rows.stream().mapToInt(row -> row.get(column).length()).reduce(1, Math::max);
    }
}
