package org.ciconia.loadtest.report;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.ciconia.loadtest.knee.Format;

/** The server that added most to the time under load, and what the CPU says about why. */
public record Bottleneck(String server, String request, String explanation) {
    private static final double FULL = 0.8;

    static Optional<Bottleneck> of(List<HopRow> hops, List<CpuRow> cpu, double machineBusy, String unit) {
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
                    return new Bottleneck(
                            hop.server(),
                            hop.request(),
                            hop.server() + " gave way most: " + Format.percent(worst.getValue() / total)
                                    + " of the added time is there, above all in " + hop.request() + ". "
                                    + cause(cpu, machineBusy, unit));
                });
    }

    private static String cause(List<CpuRow> cpu, double machineBusy, String unit) {
        String busy = "The generator's machine was " + Format.percent(machineBusy) + " busy at the highest load";
        if (machineBusy < FULL) {
            return busy + ", so its CPU was not the limit.";
        }
        return busy + ", so whatever runs on it was waiting for CPU."
                + cpu.stream()
                        .max(Comparator.comparingDouble(CpuRow::msEach))
                        .map(most -> " The largest user is " + most.process() + ", at " + Format.number(most.msEach())
                                + " ms a " + unit + ".")
                        .orElse("");
    }
}
