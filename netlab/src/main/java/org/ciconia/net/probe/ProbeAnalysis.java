package org.ciconia.net.probe;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.ciconia.common.Statistics;
import org.ciconia.net.report.Analysis;
import org.ciconia.net.report.Chart;
import org.ciconia.net.report.Table;
import org.ciconia.net.results.Figures;
import org.ciconia.net.results.Metric;
import org.ciconia.net.results.Readings;
import org.ciconia.net.results.Trial;

public record ProbeAnalysis(Readings readings) implements Analysis {
    private static final int MOST_WINDOWS_BY_SECOND = 60;

    @Override
    public String headline() {
        return Double.isNaN(mean(Metric.RTT_MS))
                ? "No probe came back."
                : "A round trip takes %s ms, and %s%% of the probes were lost."
                        .formatted(Figures.format(mean(Metric.RTT_MS)), Figures.format(loss().percent()));
    }

    @Override
    public Map<String, Double> summary() {
        return Map.of(
                "rttMs",
                mean(Metric.RTT_MS),
                "rttMedianMs",
                windows().median(Metric.RTT_MEDIAN_MS),
                "rttMostMs",
                windows().most(Metric.RTT_MOST_MS),
                "jitterMs",
                mean(Metric.JITTER_MS),
                "lossPercent",
                loss().percent(),
                "lossPercentLow",
                loss().low(),
                "lossPercentHigh",
                loss().high(),
                "lossBursts",
                windows().sum(Metric.LOSS_BURSTS),
                "reordered",
                windows().sum(Metric.LATE),
                "duplicates",
                windows().sum(Metric.DUPLICATES));
    }

    @Override
    public List<Table> tables() {
        Readings all = windows();
        return List.of(
                Table.of(
                        "Probes, there and back",
                        "A loss burst is a run of missing numbers. Some turn up late, so actual loss is counted apart. The median is that of each minute's median.",
                        "Figure|Value",
                        Stream.of(
                                List.of("Sent", all.sum(Metric.SENT)),
                                List.of("RTT mean, ms", mean(Metric.RTT_MS)),
                                List.of("RTT median, ms", all.median(Metric.RTT_MEDIAN_MS)),
                                List.of("RTT most, ms", all.most(Metric.RTT_MOST_MS)),
                                List.of("Jitter mean, ms", mean(Metric.JITTER_MS)),
                                List.of("Jitter most, ms", all.most(Metric.JITTER_MOST_MS)),
                                List.of("Reordered", all.sum(Metric.LATE)),
                                List.of("Duplicates", all.sum(Metric.DUPLICATES)),
                                List.of("Loss bursts", all.sum(Metric.LOSS_BURSTS)),
                                List.of("Mean burst", all.sum(Metric.IN_LOSS_BURSTS) / all.sum(Metric.LOSS_BURSTS)),
                                List.of("Longest burst", all.most(Metric.LONGEST_LOSS_BURST)),
                                List.of("Actual loss, %", Table.loss(all.sum(Metric.LOST), all.sum(Metric.SENT))))),
                Table.of(
                        "Route",
                        "By tracepath.",
                        "Hop",
                        readings.of(Trial.Test.ROUTE).worked().stream()
                                .flatMap(route -> route.figures().note().lines())
                                .map(hop -> List.of(hop.strip().replaceAll("\\s+", " ")))));
    }

    @Override
    public List<Chart> charts() {
        String title = "Round trip over time";
        if (windows().all().size() <= MOST_WINDOWS_BY_SECOND) {
            Chart.Series mean = Chart.Series.bySecond("Mean", windows().worked());
            return List.of(new Chart(title, Chart.Kind.LINE, "Second", "Milliseconds", List.of(mean)));
        }
        Chart.Series mean = Chart.Series.overTime("Mean", windows(), Metric.RTT_MS);
        Chart.Series most = Chart.Series.overTime("Most", windows(), Metric.RTT_MOST_MS);
        return List.of(new Chart(title, Chart.Kind.TIME, "Time, UTC", "Milliseconds", List.of(mean, most)));
    }

    /** Weights each window by the number of its probes that came back. */
    private double mean(Metric metric) {
        return windows().worked().stream()
                        .mapToDouble(window -> window.get(metric) * (window.get(Metric.SENT) - window.get(Metric.LOST)))
                        .filter(Double::isFinite)
                        .sum()
                / (windows().sum(Metric.SENT) - windows().sum(Metric.LOST));
    }

    private Statistics.Share loss() {
        return Statistics.share(windows().sum(Metric.LOST), windows().sum(Metric.SENT));
    }

    private Readings windows() {
        return readings.of(Trial.Test.PROBE);
    }
}
