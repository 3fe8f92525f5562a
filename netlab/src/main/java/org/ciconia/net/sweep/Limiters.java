package org.ciconia.net.sweep;

import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.ciconia.net.report.Diagnosis;
import org.ciconia.net.results.Metric;
import org.ciconia.net.results.Reading;
import org.ciconia.net.results.Readings;
import org.ciconia.net.results.Trial;
import org.ciconia.net.results.Way;

/** Reads what limits a path from how it behaves past its ceiling. */
record Limiters(Readings readings, int ip) {
    static final double OVERLOADED = 0.85;
    private static final double COLLAPSED = 0.5;
    private static final double QUEUE_MS = 3;
    private static final double SLOWER = 0.8;

    Readings ladder(Way way) {
        return readings.of(Trial.Test.UDP, Sweep.LADDER).going(way);
    }

    /** NaN if the path was never overloaded. */
    double ceiling(Way way) {
        return overloads(way).isEmpty() ? Double.NaN : ladder(way).most(Metric.MBPS);
    }

    List<Diagnosis> diagnoses() {
        return Stream.concat(
                        Way.EACH.stream().flatMap(way -> Stream.of(limiter(way), classCap(way))),
                        Stream.of(ipv6Slower()))
                .flatMap(Optional::stream)
                .toList();
    }

    /** Any link drops what it cannot carry, but only after its queue has filled. */
    private Optional<Diagnosis> limiter(Way way) {
        Readings past = new Readings(overloads(way));
        Optional<Reading> collapse = past.all().stream()
                .filter(step -> step.get(Metric.MBPS) < COLLAPSED * ceiling(way))
                .findFirst();
        if (collapse.isPresent()) {
            return Optional.of(Diagnosis.of(
                    "punishing-limiter",
                    "A limiter punishes excess from %s: %s Mbit/s of UDP arrived at best, but of %s Mbit/s only %s%% did.",
                    way.words(),
                    ceiling(way),
                    collapse.get().trial().mbps(),
                    100 * collapse.get().delivery()));
        }
        double idle = readings.of(Trial.Test.PING).over(ip).median(Metric.RTT_MEDIAN_MS);
        double twoPacketsMs = 2 * 8 * Sweep.LARGEST / ceiling(way) / 1e3;
        return past.median(Metric.RTT_MS) - idle < QUEUE_MS + twoPacketsMs
                ? Optional.of(Diagnosis.of(
                        "policer",
                        "A policer holds %s to %s Mbit/s: the excess is dropped, and no queue builds up first. On a very fast link, a short queue looks the same.",
                        way.words(),
                        ceiling(way)))
                : Optional.empty();
    }

    private Optional<Diagnosis> classCap(Way way) {
        double tcp = readings.over(ip).tcpMbps(way);
        return ceiling(way) < COLLAPSED * tcp
                ? Optional.of(Diagnosis.of(
                        "class-cap",
                        "One class of traffic is capped from %s: UDP gets %s Mbit/s where TCP gets %s.",
                        way.words(),
                        ceiling(way),
                        tcp))
                : Optional.empty();
    }

    /** TCP's rate varies by itself, so IPv6 counts as slower only if UDP shows it too. */
    private Optional<Diagnosis> ipv6Slower() {
        IntFunction<Readings> udp = version ->
                readings.of(Trial.Test.UDP, Sweep.SEARCH).over(version).sized(Sweep.LARGEST);
        double six = readings.over(6).tcpMbps(Way.A_TO_B);
        double four = readings.over(4).tcpMbps(Way.A_TO_B);
        if (six < SLOWER * four
                && udp.apply(6).most(Metric.MBPS) < 0.9 * udp.apply(4).most(Metric.MBPS)) {
            return Optional.of(Diagnosis.of(
                    "ipv6-slower",
                    "IPv6 is slower than IPv4: TCP carries %s against %s Mbit/s. Its longer header explains under 2%%.",
                    six,
                    four));
        }
        double rttSix = readings.of(Trial.Test.PING).over(6).median(Metric.RTT_MEDIAN_MS);
        double rttFour = readings.of(Trial.Test.PING).over(4).median(Metric.RTT_MEDIAN_MS);
        return SLOWER * rttSix - QUEUE_MS > rttFour
                ? Optional.of(Diagnosis.of(
                        "ipv6-slower",
                        "IPv6 is slower than IPv4: a round trip takes %s against %s ms.",
                        rttSix,
                        rttFour))
                : Optional.empty();
    }

    private List<Reading> overloads(Way way) {
        return ladder(way).worked().stream()
                .filter(step -> step.delivery() < OVERLOADED && !step.senderLimited())
                .toList();
    }
}
