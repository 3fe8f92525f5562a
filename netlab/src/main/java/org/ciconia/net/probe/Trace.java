package org.ciconia.net.probe;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.ciconia.common.Statistics;
import org.ciconia.net.results.Figures;
import org.ciconia.net.results.Metric;
import org.jspecify.annotations.Nullable;

/**
 * The probes that came back, in the order of their arrival. Times are in milliseconds, and the reflector has its own clock.
 *
 * @param sent how many left, numbered from 0
 */
record Trace(int sent, List<Echo> echoes) {
    static final int BURST = 5;
    static final int INTERVAL_MS = 50;

    record Echo(int number, double left, double reflectorGot, double reflectorSent, double returned) {
        double rtt() {
            return returned - left - (reflectorSent - reflectorGot);
        }
    }

    Figures figures() {
        if (echoes.isEmpty()) {
            return Figures.NONE
                    .with(Metric.SENT, sent)
                    .with(Metric.LOST, sent)
                    .with(Metric.LOSS_BURSTS, 1)
                    .with(Metric.IN_LOSS_BURSTS, sent)
                    .with(Metric.LONGEST_LOSS_BURST, sent)
                    .overTime(rttEachSecond(new TreeMap<>()));
        }
        TreeMap<Integer, Echo> seen = new TreeMap<>();
        DoubleSummaryStatistics jitters = new DoubleSummaryStatistics();
        List<Integer> gaps = new ArrayList<>();
        int late = 0;
        for (Echo echo : echoes) {
            int highest = seen.isEmpty() ? -1 : seen.lastKey();
            if (seen.putIfAbsent(echo.number(), echo) != null) {
                continue;
            }
            if (echo.number() < highest) {
                late++;
            } else {
                gaps.add(echo.number() - highest - 1);
            }
            Optional.ofNullable(seen.lowerEntry(echo.number()))
                    .ifPresent(before -> jitters.accept(Math.abs(jitter(before.getValue(), echo))));
        }
        gaps.add(sent - 1 - seen.lastKey());
        var bursts =
                gaps.stream().mapToInt(Integer::intValue).filter(gap -> gap > 0).summaryStatistics();
        var rtts = seen.values().stream().mapToDouble(Echo::rtt).summaryStatistics();
        return Figures.NONE
                .with(Metric.SENT, sent)
                .with(Metric.LOST, sent - seen.size())
                .with(Metric.LATE, late)
                .with(Metric.DUPLICATES, echoes.size() - seen.size())
                .with(Metric.RTT_MS, rtts.getAverage())
                .with(
                        Metric.RTT_MEDIAN_MS,
                        Statistics.median(seen.values().stream().mapToDouble(Echo::rtt)))
                .with(Metric.RTT_MOST_MS, rtts.getMax())
                .with(Metric.JITTER_MS, jitters.getSum() / jitters.getCount())
                .with(Metric.JITTER_MOST_MS, jitters.getMax())
                .with(Metric.LOSS_BURSTS, (double) bursts.getCount())
                .with(Metric.IN_LOSS_BURSTS, (double) bursts.getSum())
                .with(Metric.LONGEST_LOSS_BURST, Math.max(0, bursts.getMax()))
                .overTime(rttEachSecond(seen));
    }

    private static double jitter(Echo before, Echo echo) {
        int burstsApart = echo.number() / BURST - before.number() / BURST;
        return echo.returned() - before.returned() - burstsApart * INTERVAL_MS;
    }

    private List<@Nullable Double> rttEachSecond(TreeMap<Integer, Echo> seen) {
        int each = BURST * 1000 / INTERVAL_MS;
        return IntStream.iterate(0, first -> first < sent, first -> first + each)
                .mapToObj(first -> seen.subMap(first, first + each).values().stream()
                        .mapToDouble(Echo::rtt)
                        .average())
                .map(mean -> mean.isPresent() ? Double.valueOf(Math.round(mean.getAsDouble() * 100) / 100.0) : null)
                .toList();
    }
}
