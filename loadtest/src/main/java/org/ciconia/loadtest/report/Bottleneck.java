package org.ciconia.loadtest.report;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.ciconia.loadtest.knee.Format;
import org.jspecify.annotations.Nullable;

/**
 * Where the time grew under load, and what the CPU says about why.
 *
 * @param server absent unless its own CPU shows that it was the limit. A full link or machine slows a server's requests too.
 */
public record Bottleneck(@Nullable String server, String request, String explanation) {
    private static final double FULL = 0.8;
    private static final double BUSY_CORES = 0.5;
    /** Several cores bend later than one, and a lock can hold them half idle. */
    private static final double BUSY_SHARE = 0.7;

    static Optional<Bottleneck> of(List<HopRow> hops, List<CpuRow> cpu, double knee, double machineBusy, String unit) {
        double total =
                hops.stream().mapToDouble(hop -> Math.max(0, hop.addedMs())).sum();
        Map<String, Double> byServer = hops.stream()
                .collect(Collectors.groupingBy(
                        HopRow::server, Collectors.summingDouble(hop -> Math.max(0, hop.addedMs()))));
        return byServer.entrySet().stream()
                .filter(server -> server.getValue() > 0)
                .max(Map.Entry.comparingByValue())
                .map(worst -> {
                    HopRow hop = hops.stream()
                            .filter(row -> row.server().equals(worst.getKey()))
                            .max(Comparator.comparingDouble(HopRow::addedMs))
                            .orElseThrow();
                    String where = "The time grew most in requests to " + hop.server() + " ("
                            + Format.percent(worst.getValue() / total) + " of it), above all in " + hop.request()
                            + ". ";
                    if (machineBusy >= FULL) {
                        return new Bottleneck(
                                null, hop.request(), fullMachine(cpu, machineBusy, unit) + " " + where.strip());
                    }
                    double cores = cpu.stream()
                            .filter(row -> row.process().equals(hop.server()))
                            .mapToDouble(row -> row.msEach() * knee / 1000)
                            .sum();
                    return cores >= BUSY_CORES
                            ? new Bottleneck(
                                    hop.server(),
                                    hop.request(),
                                    where + "That server used " + Format.number(cores) + " cores at the knee.")
                            : new Bottleneck(
                                    null,
                                    hop.request(),
                                    where
                                            + "Nothing shows that server to be busy, so the limit may be the link, a database or a lock.");
                });
    }

    /** The generator has other cores than a tier, so the machine's load says nothing about it. */
    static Optional<Bottleneck> ofTier(List<HopRow> hops, List<CpuRow> cpu, double knee, int cores, String unit) {
        List<CpuRow> own = cpu.stream().filter(row -> !row.testOnly()).toList();
        double busy = own.stream().mapToDouble(CpuRow::msEach).sum() * knee / 1000 / cores;
        String load = "The tier kept its " + (cores == 1 ? "core " : cores + " cores ") + Format.percent(busy)
                + " busy at the knee";
        return hops.stream()
                .max(Comparator.comparingDouble(HopRow::addedMs))
                .flatMap(hop -> own.stream()
                        .max(Comparator.comparingDouble(CpuRow::msEach))
                        .map(most -> busy >= (cores == 1 ? BUSY_CORES : BUSY_SHARE)
                                ? new Bottleneck(
                                        most.process(),
                                        hop.request(),
                                        load + ". The largest user is " + most.process() + ", at "
                                                + Format.number(most.msEach()) + " ms a " + unit + ".")
                                : new Bottleneck(
                                        null,
                                        hop.request(),
                                        load + ", so the limit may be its disk or a lock. The time grew most in "
                                                + hop.request() + ".")));
    }

    private static String fullMachine(List<CpuRow> cpu, double machineBusy, String unit) {
        return "The generator's machine was " + Format.percent(machineBusy)
                + " busy at the highest load, counting every program on it, so CPU time may be the limit."
                + cpu.stream()
                        .max(Comparator.comparingDouble(CpuRow::msEach))
                        .map(most -> " The largest user that was measured is " + most.process() + ", at "
                                + Format.number(most.msEach()) + " ms a " + unit + ".")
                        .orElse("");
    }
}
