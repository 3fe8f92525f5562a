package org.ciconia.net.firewall;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.ciconia.net.report.Analysis;
import org.ciconia.net.report.Chart;
import org.ciconia.net.report.Diagnosis;
import org.ciconia.net.report.Table;
import org.ciconia.net.results.Metric;
import org.ciconia.net.results.Reading;
import org.ciconia.net.results.Readings;
import org.ciconia.net.results.Trial;
import org.ciconia.net.sweep.LossFree;

public record FirewallAnalysis(Readings readings, LossFree lossFree) implements Analysis {
    private static final List<String> HEADERS = List.of("hop-by-hop", "destination");

    @Override
    public String headline() {
        return "Loss-free rate of IPv6 in mixed sizes, in Mbit/s: " + lossFree.words(frames(Firewall.MIX + "0:100"))
                + ".";
    }

    @Override
    public Map<String, Double> summary() {
        return Map.of(
                "ipv6Mbps",
                lossFree.mbps(frames(Firewall.MIX + "0:100")),
                "ipv4Mbps",
                lossFree.mbps(frames(Firewall.MIX + "100:0")),
                "ipv6ConnectionsPerSecond",
                connections(6),
                "ipv4ConnectionsPerSecond",
                connections(4));
    }

    @Override
    public List<Diagnosis> diagnoses() {
        return HEADERS.stream()
                .filter(header -> frames(Firewall.POLICY + header + " twice").sum(Metric.MBPS) > 0)
                .map(header -> Diagnosis.of(
                        "repeated-option",
                        "Packets with a repeated %s option get through. RFC 4942 advises dropping them.",
                        header))
                .toList();
    }

    @Override
    public List<Table> tables() {
        return List.of(
                Table.of(
                        "Loss-free throughput",
                        "Frames of 130 (twice), 256, 512, 1024, 1280 and 1518 bytes.",
                        "Traffic|Mbit/s|Frames a second|Limit",
                        Stream.concat(named(Firewall.MIX), named(Firewall.HEADER))
                                .map(name -> List.of(
                                        name,
                                        lossFree.words(frames(name)),
                                        lossFree.mbps(frames(name)) * 1e6 / Firewall.MEAN_BITS,
                                        limitOf(frames(name))))),
                Table.of(
                        "Hop-by-hop packets among others",
                        "At 90% of the loss-free rate of plain IPv6.",
                        "Traffic|Their loss, %|The others' loss, %",
                        named(Firewall.SHARE).map(name -> {
                            Readings trial = frames(name);
                            return List.of(
                                    name,
                                    Table.loss(trial.sum(Metric.MARKED_LOST), trial.sum(Metric.MARKED_SENT)),
                                    Table.loss(
                                            trial.sum(Metric.LOST) - trial.sum(Metric.MARKED_LOST),
                                            trial.sum(Metric.SENT) - trial.sum(Metric.MARKED_SENT)));
                        })),
                Table.of(
                        "Connection set-up",
                        "Eight clients, each one connection after another. The round trip and the two hosts bound this too.",
                        "IP version|Connections a second",
                        Stream.of(6, 4).map(ip -> List.of("IPv" + ip, connections(ip)))),
                Table.of(
                        "Repeated options",
                        "An option once is the control: if that is dropped too, the test says nothing about repeats.",
                        "Header|Once|Twice",
                        HEADERS.stream()
                                .map(header -> List.of(header, fate(header + " once"), fate(header + " twice")))));
    }

    @Override
    public List<Chart> charts() {
        return List.of(new Chart(
                "Loss-free rate by share of IPv6",
                Chart.Kind.LINE,
                "IPv6, %",
                "Mbit/s",
                List.of(new Chart.Series(
                        "Loss-free",
                        named(Firewall.MIX)
                                .map(name -> List.of(
                                        Double.valueOf(name.replaceFirst(".*:", "")), lossFree.mbps(frames(name))))
                                .toList()))));
    }

    private String limitOf(Readings trials) {
        return !trials.worked().stream().allMatch(lossFree::holds)
                ? "path"
                : trials.worked().stream().anyMatch(Reading::senderLimited) ? "sender" : "--max-rate";
    }

    private String fate(String option) {
        double arrived = frames(Firewall.POLICY + option).sum(Metric.MBPS);
        return Double.isNaN(arrived) ? "" : arrived > 0 ? "passes" : "dropped";
    }

    private double connections(int ip) {
        return readings.of(Trial.Test.CONNECTIONS).over(ip).mean(Metric.PER_SECOND);
    }

    private Stream<String> named(String start) {
        return readings.distinct(Trial::variant).stream().filter(name -> name.startsWith(start));
    }

    private Readings frames(String name) {
        return readings.of(Trial.Test.FRAMES, name);
    }
}
