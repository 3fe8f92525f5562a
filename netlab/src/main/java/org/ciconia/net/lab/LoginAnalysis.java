package org.ciconia.net.lab;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.ciconia.net.report.Analysis;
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
                paths().stream().map(this::row)));
    }

    private List<Object> row(String path) {
        Readings all = readings.where(trial -> trial.variant().equals(path));
        String interval = Double.isNaN(all.mean(Metric.KNEE))
                ? ""
                : Figures.format(all.mean(Metric.KNEE_LOW)) + " to " + Figures.format(all.mean(Metric.KNEE_HIGH));
        String notes = all.all().stream().map(one -> one.figures().note()).collect(Collectors.joining(" "));
        return List.of(
                path,
                all.mean(Metric.LOGIN_MS),
                all.mean(Metric.LOGIN_MOST_MS),
                all.mean(Metric.KNEE),
                interval,
                notes.strip());
    }

    private List<String> paths() {
        return readings.distinct(Trial::variant);
    }
}
