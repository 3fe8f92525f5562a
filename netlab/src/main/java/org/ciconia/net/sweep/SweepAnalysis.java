package org.ciconia.net.sweep;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.ciconia.common.Statistics;
import org.ciconia.net.campaign.CampaignAnalysis;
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

public record SweepAnalysis(Readings readings, LossFree lossFree) implements Analysis {
    private static final double MATHIS = Math.sqrt(1.5);

    /** What loss and round trip allow a TCP that halves its window at each loss (Mathis and others, 1997), in Mbit/s. */
    static double model(double mss, double rttMs, double loss) {
        return MATHIS * 8 * mss / (rttMs / 1e3 * Math.sqrt(loss)) / 1e6;
    }

    @Override
    public String headline() {
        double ceiling = limiters().ceiling(Way.A_TO_B);
        return Double.isNaN(ceiling)
                ? "No ceiling was reached from A to B, at up to "
                        + Figures.format(limiters().ladder(Way.A_TO_B).most(Metric.SENT_MBPS)) + " Mbit/s."
                : "The path carries at most " + Figures.format(ceiling) + " Mbit/s of UDP from A to B.";
    }

    @Override
    public Map<String, Double> summary() {
        Readings first = readings.over(firstIp());
        return Map.of(
                "udpCeilingAToBMbps",
                limiters().ceiling(Way.A_TO_B),
                "udpCeilingBToAMbps",
                limiters().ceiling(Way.B_TO_A),
                "tcpAToBMbps",
                first.tcpMbps(Way.A_TO_B),
                "tcpBToAMbps",
                first.tcpMbps(Way.B_TO_A),
                "rttMs",
                first.of(Trial.Test.PING).mean(Metric.RTT_MS),
                "exchangesPerSecond",
                first.of(Trial.Test.EXCHANGES).mean(Metric.PER_SECOND),
                "streamMbps",
                lossFree.mbps(first.of(Trial.Test.UDP, Sweep.STREAM)));
    }

    @Override
    public List<Diagnosis> diagnoses() {
        return Stream.concat(
                        limiters().diagnoses().stream(), CampaignAnalysis.asymmetry(readings.over(firstIp())).stream())
                .toList();
    }

    @Override
    public List<Table> tables() {
        return List.of(
                Table.of(
                        "By packet size, from A to B",
                        "Sizes and rates count UDP's payload. Back to back is what the two hosts deliver on a direct link.",
                        "Packet|Loss-free, Mbit/s|Back to back|Share, %|RTT, ms",
                        sizes().stream().flatMap(bytes -> versions().stream().map(ip -> sizeRow(bytes, ip)))),
                Table.of(
                        "TCP",
                        "The model is what the round trip and the loss at the lowest UDP rate allow. BBR ignores loss, and can pass it.",
                        "Direction|Mbit/s|Model|Back to back|Share, %",
                        readings.of(Trial.Test.TCP, "").worked().stream().map(this::tcpRow)),
                Table.of(
                        "Requests and streams",
                        "",
                        "IP version|Requests and responses a second|Highest steady stream, Mbit/s",
                        versions().stream().map(this::streamRow)));
    }

    private List<Object> sizeRow(int bytes, int ip) {
        Readings some = readings.over(ip).sized(bytes);
        Readings search = some.of(Trial.Test.UDP, Sweep.SEARCH);
        double hosts = some.of(Trial.Test.UDP, Trial.BASELINE).mean(Metric.MBPS);
        double rtt = some.of(Trial.Test.PING).mean(Metric.RTT_MS);
        return List.of(
                bytes + " bytes, IPv" + ip, lossFree.words(search), hosts, 100 * lossFree.mbps(search) / hosts, rtt);
    }

    private List<Object> streamRow(int ip) {
        double exchanges = readings.over(ip).of(Trial.Test.EXCHANGES).mean(Metric.PER_SECOND);
        return List.of("IPv" + ip, exchanges, lossFree.mbps(readings.over(ip).of(Trial.Test.UDP, Sweep.STREAM)));
    }

    private List<Object> tcpRow(Reading tcp) {
        Readings same = readings.over(tcp.trial().ip());
        Readings lowest = new Readings(limiters().ladder(tcp.trial().way()).worked().stream()
                .sorted(Comparator.comparing(step -> step.trial().mbps()))
                .limit(1)
                .filter(step -> step.delivery() > Limiters.OVERLOADED)
                .toList());
        Statistics.Share loss = Statistics.share(lowest.sum(Metric.LOST), lowest.sum(Metric.SENT));
        double model = model(
                tcp.get(Metric.MSS),
                same.of(Trial.Test.PING).mean(Metric.RTT_MS),
                (loss.percent() > 0 ? loss.percent() : loss.high()) / 100);
        double hosts = same.of(Trial.Test.TCP, Trial.BASELINE).mean(Metric.MBPS);
        return List.of(
                tcp.trial().way().words() + ", IPv" + tcp.trial().ip(),
                tcp.get(Metric.MBPS),
                (loss.percent() == 0 ? "no loss seen: over " : "") + Figures.format(model),
                hosts,
                100 * tcp.get(Metric.MBPS) / hosts);
    }

    @Override
    public List<Chart> charts() {
        return List.of(
                ladderChart("Delivery against offered rate", "Delivered, %", step -> 100 * step.delivery()),
                ladderChart("Round trip against offered rate", "Milliseconds", step -> step.get(Metric.RTT_MS)),
                sizeChart(
                        "Loss-free rate by packet size",
                        "Mbit/s",
                        some -> lossFree.mbps(some.of(Trial.Test.UDP, Sweep.SEARCH))),
                sizeChart(
                        "Round trip by packet size",
                        "Milliseconds",
                        some -> some.of(Trial.Test.PING).mean(Metric.RTT_MS)));
    }

    private Chart ladderChart(String title, String unit, ToDoubleFunction<Reading> value) {
        return Chart.eachWay(
                title,
                Chart.Kind.LINE,
                "Sent, Mbit/s",
                unit,
                way -> Chart.Series.of(way.words(), limiters().ladder(way), step -> step.get(Metric.SENT_MBPS), value));
    }

    private Chart sizeChart(String title, String unit, ToDoubleFunction<Readings> value) {
        Function<Integer, List<List<Double>>> points = ip -> sizes().stream()
                .map(bytes -> List.of(
                        (double) bytes, value.applyAsDouble(readings.over(ip).sized(bytes))))
                .toList();
        List<Chart.Series> series = versions().stream()
                .map(ip -> new Chart.Series("IPv" + ip, points.apply(ip)))
                .toList();
        return new Chart(title, Chart.Kind.LINE, "Payload, bytes", unit, sizes().size() > 1 ? series : List.of());
    }

    private List<Integer> sizes() {
        return readings.of(Trial.Test.PING).distinct(Trial::bytes);
    }

    private List<Integer> versions() {
        return readings.of(Trial.Test.PING).distinct(Trial::ip);
    }

    private int firstIp() {
        return versions().stream().findFirst().orElse(6);
    }

    private Limiters limiters() {
        return new Limiters(readings, firstIp());
    }
}
