package org.ciconia.net.campaign;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ciconia.common.Statistics;
import org.ciconia.net.report.Analysis;
import org.ciconia.net.report.Chart;
import org.ciconia.net.report.Diagnosis;
import org.ciconia.net.report.Table;
import org.ciconia.net.results.Figures;
import org.ciconia.net.results.Metric;
import org.ciconia.net.results.Reading;
import org.ciconia.net.results.Readings;
import org.ciconia.net.results.Trial;
import org.ciconia.net.results.Way;

public record CampaignAnalysis(Readings readings, ZoneId zone) implements Analysis {
    private static final double UNEVEN = 1.2;
    private static final double BUSY = 0.7;
    private static final int FEWEST_HOURS = 4;

    public double tcp(Way way) {
        return readings.tcpMbps(way);
    }

    public double rtt() {
        return readings.of(Trial.Test.PING).mean(Metric.RTT_MS);
    }

    public Statistics.Share loss(Way way) {
        Readings udp = readings.of(Trial.Test.UDP, "").going(way);
        return Statistics.share(udp.sum(Metric.LOST), udp.sum(Metric.SENT));
    }

    @Override
    public String headline() {
        return Stream.of(
                        Map.entry(tcp(Way.A_TO_B), "TCP carries %s Mbit/s from A to B."),
                        Map.entry(tcp(Way.B_TO_A), "TCP carries %s Mbit/s from B to A."),
                        Map.entry(rtt(), "A round trip takes %s ms."),
                        Map.entry(loss(Way.A_TO_B).percent(), "UDP to B loses %s%%."))
                .filter(part -> !part.getKey().isNaN())
                .map(part -> part.getValue().formatted(Figures.format(part.getKey())))
                .collect(Collectors.joining(" "));
    }

    @Override
    public Map<String, Double> summary() {
        Map<String, Double> summary =
                new HashMap<>(Map.of("tcpAToBMbps", tcp(Way.A_TO_B), "tcpBToAMbps", tcp(Way.B_TO_A), "rttMs", rtt()));
        Map.of("lossAToBPercent", loss(Way.A_TO_B), "lossBToAPercent", loss(Way.B_TO_A))
                .forEach((name, share) -> summary.putAll(
                        Map.of(name, share.percent(), name + "Low", share.low(), name + "High", share.high())));
        return summary;
    }

    @Override
    public List<Diagnosis> diagnoses() {
        return Stream.concat(asymmetry(readings).stream(), Way.EACH.stream().flatMap(way -> busyHours(way).stream()))
                .toList();
    }

    public static Optional<Diagnosis> asymmetry(Readings all) {
        Readings tcp = new Readings(all.of(Trial.Test.TCP, "").all().stream()
                .filter(reading -> !reading.senderLimited())
                .toList());
        double forth = tcp.going(Way.A_TO_B).median(Metric.MBPS);
        double back = tcp.going(Way.B_TO_A).median(Metric.MBPS);
        return Math.max(forth / back, back / forth) > UNEVEN
                ? Optional.of(Diagnosis.of(
                        "asymmetry",
                        "The path is asymmetric: TCP carries %s Mbit/s from A to B, and %s from B to A.",
                        forth,
                        back))
                : Optional.empty();
    }

    /** Each hour is compared with the upper quartile, so that this works even if half of the day is busy. */
    private Optional<Diagnosis> busyHours(Way way) {
        Map<Integer, Double> hours = byHour(way);
        if (hours.size() < FEWEST_HOURS) {
            return Optional.empty();
        }
        double quiet = hours.values().stream().sorted().toList().get(hours.size() * 3 / 4);
        List<Integer> busy = hours.keySet().stream()
                .filter(hour -> hours.getOrDefault(hour, quiet) < BUSY * quiet)
                .toList();
        IntUnaryOperator endOfSpan = from -> IntStream.rangeClosed(from, 24)
                .dropWhile(busy::contains)
                .findFirst()
                .orElseThrow();
        String spans = busy.stream()
                .filter(hour -> !busy.contains(hour - 1))
                .map(from -> "%02d to %02d h".formatted(from, endOfSpan.applyAsInt(from)))
                .collect(Collectors.joining(" and "));
        return busy.isEmpty()
                ? Optional.empty()
                : Optional.of(Diagnosis.of(
                        "busy-hours",
                        "The path has busy hours, %s (%s): TCP from %s falls from %s to as little as %s Mbit/s.",
                        spans,
                        zone,
                        way.words(),
                        quiet,
                        Collections.min(hours.values())));
    }

    private Map<Integer, Double> byHour(Way way) {
        return readings.of(Trial.Test.TCP).going(way).worked().stream()
                .collect(Collectors.groupingBy(
                        this::hourOf, TreeMap::new, Collectors.averagingDouble(reading -> reading.get(Metric.MBPS))));
    }

    @Override
    public List<Table> tables() {
        return List.of(Table.of(
                "Means",
                "Loss has its 95% interval.",
                "Test|Mbit/s|Loss, %|RTT, ms|Parts|Failed",
                readings.distinct(trial -> Trial.of(trial.test(), trial.way(), trial.ip())).stream()
                        .flatMap(this::rows)));
    }

    /** A test in both directions at once has a row for each. */
    private Stream<List<Object>> rows(Trial kind) {
        Readings parts = readings.of(kind.test()).going(kind.way()).over(kind.ip());
        if (kind.way() != Way.BOTH) {
            return Stream.of(row(kind.words(), parts, Metric.MBPS, Metric.LOST, Metric.SENT));
        }
        return Stream.of(
                row(kind.words() + ": to B", parts, Metric.MBPS, Metric.LOST, Metric.SENT),
                row(kind.words() + ": to A", parts, Metric.MBPS_BACK, Metric.LOST_BACK, Metric.SENT_BACK));
    }

    private static List<Object> row(String name, Readings parts, Metric rate, Metric lost, Metric sent) {
        return List.of(
                name,
                parts.mean(rate),
                Table.loss(parts.sum(lost), parts.sum(sent)),
                parts.mean(Metric.RTT_MS),
                parts.all().size(),
                parts.all().size() - parts.worked().size());
    }

    @Override
    public List<Chart> charts() {
        List<Chart> charts = new ArrayList<>(List.of(
                latest("TCP in the latest round", Trial.Test.TCP, "Mbit/s"),
                latest("Round trips in the latest round", Trial.Test.PING, "Milliseconds")));
        if (readings.distinct(Trial::round).size() > 1) {
            charts.add(Chart.eachWay(
                    "TCP, round by round",
                    Chart.Kind.TIME,
                    "Time, UTC",
                    "Mbit/s",
                    way -> Chart.Series.overTime(
                            way.words(), readings.of(Trial.Test.TCP).going(way), Metric.MBPS)));
            Way.EACH.forEach(way -> charts.add(heatMap(way)));
        }
        return charts;
    }

    private Chart latest(String title, Trial.Test test, String unit) {
        return Chart.eachWay(title, Chart.Kind.LINE, "Second", unit, way -> {
            List<Reading> all = readings.of(test).going(way).worked();
            return Chart.Series.bySecond(way.words(), all.subList(Math.max(0, all.size() - 1), all.size()));
        });
    }

    private Chart heatMap(Way way) {
        Map<List<Double>, Double> cells = readings.of(Trial.Test.TCP).going(way).worked().stream()
                .flatMap(reading -> Chart.Series.bySecond("", List.of(reading)).points().stream()
                        .map(point -> Map.entry(List.of(point.get(0), (double) hourOf(reading)), point.get(1))))
                .collect(Collectors.groupingBy(
                        Map.Entry::getKey, LinkedHashMap::new, Collectors.averagingDouble(Map.Entry::getValue)));
        return new Chart(
                "TCP from " + way.words() + ", by hour and second",
                Chart.Kind.HEAT,
                "Second",
                "Hour, " + zone,
                List.of(new Chart.Series(
                        "Mbit/s",
                        cells.entrySet().stream()
                                .map(cell -> List.of(
                                        cell.getKey().get(0), cell.getKey().get(1), cell.getValue()))
                                .toList())));
    }

    private int hourOf(Reading reading) {
        return reading.at().atZone(zone).getHour();
    }
}
