package org.ciconia.net.report;

import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.ciconia.common.Resources;
import org.ciconia.net.results.Reading;
import org.ciconia.net.results.Readings;
import org.ciconia.net.results.Trial;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/** This is {@code result.json}. A figure that was not measured is null. */
public record Report(
        String kind,
        String headline,
        Map<String, String> setUp,
        Map<String, @Nullable Double> summary,
        List<Diagnosis> diagnoses,
        List<Failed> failed,
        List<Table> tables,
        List<Chart> charts) {
    private static final String ECHARTS = "/META-INF/resources/webjars/echarts/5.3.1/dist/echarts.min.js";

    public record Failed(String trial, Instant at, String reason) {}

    public static Report of(String kind, Map<String, String> setUp, Analysis analysis, Readings readings) {
        Map<String, @Nullable Double> summary = new TreeMap<>();
        analysis.summary()
                .forEach((name, value) -> summary.put(
                        name, Double.isFinite(value) ? Double.valueOf(Math.round(value * 1e4) / 1e4) : null));
        return new Report(
                kind,
                readings.worked().isEmpty() ? "Nothing could be measured." : analysis.headline(),
                setUp,
                summary,
                Stream.concat(analysis.diagnoses().stream(), senderLimit(readings).stream())
                        .toList(),
                readings.all().stream()
                        .filter(reading -> !reading.worked())
                        .map(reading ->
                                new Failed(reading.trial().words(), reading.at(), String.valueOf(reading.failure())))
                        .toList(),
                analysis.tables().stream()
                        .filter(table -> !table.rows().isEmpty())
                        .toList(),
                analysis.charts().stream()
                        .filter(chart -> !chart.series().isEmpty())
                        .toList());
    }

    /** Back-to-back trials are left out, as they are meant to reach the sender's limit. */
    private static Optional<Diagnosis> senderLimit(Readings readings) {
        List<Reading> limited = readings.where(trial -> !trial.variant().equals(Trial.BASELINE)).all().stream()
                .filter(Reading::senderLimited)
                .toList();
        return limited.stream()
                .findFirst()
                .map(first -> Diagnosis.of(
                        "sender-limit",
                        "The sender, not the path, was the limit in %s of the trials, first in: %s. The path may carry more than these show.",
                        limited.size(),
                        first.trial().words()));
    }

    /** Returns the page. */
    public Path write(Path folder, Readings readings) throws IOException {
        JsonMapper.shared()
                .writerWithDefaultPrettyPrinter()
                .writeValue(Files.createDirectories(folder).resolve("result.json"), this);
        ReadingsCsv.write(readings, folder.resolve("readings.csv"));
        // With no "<" left in it, no name can end the script.
        String script = Resources.text(Report.class, ECHARTS) + "\nconst charts = "
                + JsonMapper.shared().writeValueAsString(charts).replace("<", "\\u003c") + ";\n"
                + Resources.text(Report.class, "charts.js");
        StringOutput html = new StringOutput();
        TemplateEngine.createPrecompiled(ContentType.Html)
                .render(
                        "net.jte",
                        Map.of("report", this, "style", Resources.text(Report.class, "report.css"), "script", script),
                        html);
        return Files.writeString(folder.resolve("report.html"), html.toString());
    }

    public List<String> lines() {
        List<String> lines = new ArrayList<>();
        tables.forEach(table -> {
            lines.add("\n" + table.title());
            lines.addAll(table.lines());
        });
        lines.add("\n" + headline);
        diagnoses.forEach(diagnosis -> lines.add("- " + diagnosis.message()));
        failed.forEach(one -> lines.add("Failed: " + one.trial() + ": " + one.reason()));
        return lines;
    }
}
