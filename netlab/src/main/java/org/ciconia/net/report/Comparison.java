package org.ciconia.net.report;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ciconia.common.CommandFailure;
import org.ciconia.net.results.Figures;
import org.ciconia.net.results.Metric;
import org.ciconia.net.results.Readings;
import org.ciconia.net.results.Run;
import org.ciconia.net.results.Trial;
import org.ciconia.net.results.Way;

/** Runs of one kind side by side. The first is the reference. */
public record Comparison(List<Side> sides) implements Analysis {
    /** These are the bytes of an IPv6 header and a TCP header with timestamps. */
    private static final int HEADERS = 72;

    private static final int USUAL_PAYLOAD = 1230;
    private static final double CAPPED = 0.6;
    private static final double TUNNEL_MS = 10;

    public record Side(Run run, Readings readings, Map<String, Double> summary) {
        double get(String figure) {
            return summary.getOrDefault(figure, Double.NaN);
        }

        /** Only rates are corrected, and a probe has none. */
        boolean isCorrected() {
            return run.overhead() > 0 && summary.keySet().stream().anyMatch(Comparison::isRate);
        }

        double factor() {
            double mss = readings.of(Trial.Test.TCP).mean(Metric.MSS);
            return correction(Double.isNaN(mss) ? USUAL_PAYLOAD : mss, run.overhead());
        }
    }

    public Comparison {
        CommandFailure.unless(
                sides.stream().map(side -> side.run().kind()).distinct().count() == 1,
                "these runs are of different kinds: "
                        + sides.stream().map(side -> side.run().kind()).toList() + ".");
    }

    /** By how much more the path would carry without the tunnels' bytes. */
    static double correction(double payload, int overhead) {
        return (payload + HEADERS + overhead) / (payload + HEADERS);
    }

    @Override
    public String headline() {
        return sides.stream().map(side -> side.run().name()).collect(Collectors.joining(" beside ")) + ".";
    }

    /** Each run's figures under its place in the list, from 1. */
    @Override
    public Map<String, Double> summary() {
        Map<String, Double> summary = new HashMap<>();
        IntStream.range(0, sides.size())
                .forEach(i -> sides.get(i).summary().forEach((figure, value) -> {
                    summary.put((i + 1) + "." + figure, value);
                    if (isRate(figure)) {
                        summary.put(
                                (i + 1) + "." + figure + "Corrected",
                                value * sides.get(i).factor());
                    }
                }));
        return summary;
    }

    @Override
    public List<Diagnosis> diagnoses() {
        Side first = sides.get(0);
        return sides.stream()
                .skip(1)
                .filter(side -> side.get("tcpAToBMbps") * side.factor()
                                < CAPPED * first.get("tcpAToBMbps") * first.factor() * leftByLoss(first, side)
                        && side.get("rttMs") < 1.2 * first.get("rttMs") + TUNNEL_MS)
                .map(side -> Diagnosis.of(
                        "class-cap",
                        "%s carries %s Mbit/s where %s carries %s. Headers, round trip and loss do not explain that. If both share a path, something caps this class of traffic, or its tunnel ran out of CPU.",
                        side.run().name(),
                        side.get("tcpAToBMbps"),
                        first.run().name(),
                        first.get("tcpAToBMbps")))
                .toList();
    }

    /** TCP's rate falls with the root of the loss. NaN where loss was not measured, and then nothing is claimed. */
    private static double leftByLoss(Side first, Side side) {
        return Math.min(1, Math.sqrt(first.get("lossAToBPercentHigh") / side.get("lossAToBPercentLow")));
    }

    @Override
    public List<Table> tables() {
        List<String> columns = new ArrayList<>(List.of("Figure"));
        for (Side side : sides) {
            columns.add(side.run().name());
            if (side.isCorrected()) {
                columns.add(String.format(Locale.ROOT, "corrected, × %.3f", side.factor()));
            }
        }
        return List.of(new Table(
                "Side by side",
                sides.stream().anyMatch(Side::isCorrected)
                        ? "A corrected rate is what the path would carry without the bytes that the tunnel adds."
                        : "",
                columns,
                sides.stream()
                        .flatMap(side -> side.summary().keySet().stream())
                        .distinct()
                        .sorted()
                        .map(figure -> Stream.concat(
                                        Stream.of(inWords(figure)),
                                        sides.stream().flatMap(side -> cells(side, figure)))
                                .toList())
                        .toList()));
    }

    @Override
    public List<Chart> charts() {
        return List.of(
                chart("TCP from A to B", Trial.Test.TCP, "Mbit/s"),
                chart("Round trips of the probes", Trial.Test.PROBE, "Milliseconds"));
    }

    private Chart chart(String title, Trial.Test test, String unit) {
        return new Chart(
                title + ", at the start",
                Chart.Kind.LINE,
                "Second",
                unit,
                IntStream.range(0, sides.size())
                        .mapToObj(i -> Chart.Series.bySecond(
                                (i + 1) + ": " + sides.get(i).run().name(),
                                sides.get(i).readings().of(test, "").going(Way.A_TO_B).worked().stream()
                                        .limit(1)
                                        .toList()))
                        .toList());
    }

    private static Stream<String> cells(Side side, String figure) {
        return Stream.of(side.get(figure), isRate(figure) ? side.get(figure) * side.factor() : Double.NaN)
                .limit(side.isCorrected() ? 2 : 1)
                .map(Figures::format);
    }

    private static String inWords(String figure) {
        return figure.replaceAll("(?=[A-Z])", " ")
                .toLowerCase(Locale.ROOT)
                .replace("a to b", "A to B")
                .replace("b to a", "B to A")
                .replace(" mbps", ", Mbit/s")
                .replace(" ms", ", ms")
                .replace(" percent", ", %");
    }

    private static boolean isRate(String figure) {
        return figure.endsWith("Mbps");
    }
}
