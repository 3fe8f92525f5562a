package org.ciconia.net.lab;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.ciconia.net.report.Analysis;
import org.ciconia.net.report.Chart;
import org.ciconia.net.report.Table;
import org.ciconia.net.results.Figures;
import org.ciconia.net.results.Metric;
import org.ciconia.net.results.Readings;
import org.ciconia.net.results.Trial;

/** A login's time and the knee, on each path. */
public record LoginAnalysis(Readings readings) implements Analysis {
    @Override
    public String headline() {
        return "An IPv6-only citizen's login takes "
                + readings.of(Trial.Test.LOGIN).worked().stream()
                        .filter(login -> login.get(Metric.LOGIN_MS) > 0)
                        .map(login -> Figures.format(login.get(Metric.LOGIN_MS)) + " ms ("
                                + login.trial().variant() + ")")
                        .collect(Collectors.joining(", "))
                + ".";
    }

    @Override
    public Map<String, Double> summary() {
        Map<String, Double> summary = new HashMap<>();
        paths().forEach(path -> summary.putAll(Map.of(
                path + "LoginMs",
                readings.of(Trial.Test.LOGIN, path).mean(Metric.LOGIN_MS),
                path + "Knee",
                readings.of(Trial.Test.KNEE, path).mean(Metric.KNEE))));
        return summary;
    }

    @Override
    public List<Table> tables() {
        return List.of(Table.of(
                "By path",
                "Each login is a new browser with new connections, and no time for reading or typing.",
                "Path|Median login, ms|Slowest|Knee, logins a second|95% interval|Notes",
                paths().stream().map(path -> {
                    Readings login = readings.of(Trial.Test.LOGIN, path);
                    Readings knee = readings.of(Trial.Test.KNEE, path);
                    return List.of(
                            path,
                            login.mean(Metric.LOGIN_MS),
                            login.mean(Metric.LOGIN_MOST_MS),
                            knee.mean(Metric.KNEE),
                            Double.isNaN(knee.mean(Metric.KNEE))
                                    ? ""
                                    : Figures.format(knee.mean(Metric.KNEE_LOW)) + " to "
                                            + Figures.format(knee.mean(Metric.KNEE_HIGH)),
                            readings.where(trial -> trial.variant().equals(path)).all().stream()
                                    .map(reading -> reading.figures().note())
                                    .collect(Collectors.joining(" "))
                                    .strip());
                })));
    }

    @Override
    public List<Chart> charts() {
        return List.of();
    }

    private List<String> paths() {
        return readings.distinct(Trial::variant);
    }
}
