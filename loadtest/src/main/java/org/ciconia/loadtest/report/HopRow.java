package org.ciconia.loadtest.report;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.ciconia.loadtest.measure.HopTime;
import org.ciconia.loadtest.measure.Reading;
import org.jspecify.annotations.Nullable;

/** One kind of request: the time it takes of each login, at the lowest rate and under load. */
public record HopRow(String server, String request, double idleMs, double loadedMs) {
    static List<HopRow> of(List<Reading> idle, List<Reading> loaded) {
        Map<String, HopTime> before = sum(idle);
        return sum(loaded).values().stream()
                .map(hop -> new HopRow(
                        hop.server(), hop.request(), perSample(before.get(hop.name()), idle), perSample(hop, loaded)))
                .toList();
    }

    double addedMs() {
        return loadedMs - idleMs;
    }

    private static Map<String, HopTime> sum(List<Reading> readings) {
        return readings.stream()
                .flatMap(reading -> reading.step().hops().stream())
                .collect(Collectors.toMap(HopTime::name, hop -> hop, HopTime::plus, LinkedHashMap::new));
    }

    private static double perSample(@Nullable HopTime hop, List<Reading> readings) {
        return hop == null
                ? 0
                : 1000
                        * hop.seconds()
                        / Math.max(1, readings.stream().mapToInt(Reading::count).sum());
    }
}
