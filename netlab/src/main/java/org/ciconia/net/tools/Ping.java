package org.ciconia.net.tools;

import java.io.IOException;
import java.net.InetAddress;
import java.time.Duration;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.ciconia.common.CommandFailure;
import org.ciconia.common.Statistics;
import org.ciconia.net.results.Figures;
import org.ciconia.net.results.Metric;

public final class Ping {
    private static final Pattern REPLY = Pattern.compile("icmp_seq=(\\d{1,9}) .*time[=<](\\d+(?:[.,]\\d+)?) ?ms(.*)");
    private static final Pattern SUMMARY = Pattern.compile("\\b(\\d{1,9}) packets transmitted");
    private static final int SEQUENCE_NUMBERS = 1 << 16;

    private Ping() {}

    public static String run(InetAddress address, int count, double everySeconds, int bytes) throws IOException {
        return Tool.outputOf(
                Tool.PING.with(
                        "-n", "-c", count, "-i", everySeconds, "-s", bytes == 0 ? 56 : bytes, address.getHostAddress()),
                Duration.ofSeconds((long) (count * everySeconds) + 30));
    }

    public static boolean wrote(String text) {
        return text.contains("icmp_seq=") || SUMMARY.matcher(text).find();
    }

    /** "No answer yet" is no loss, and a duplicate is no reply. */
    public static Figures read(String output) {
        TreeMap<Integer, Double> times = new TreeMap<>();
        REPLY.matcher(output)
                .results()
                .filter(reply -> !reply.group(3).contains("DUP"))
                .forEach(reply -> {
                    int number = Integer.parseInt(reply.group(1));
                    int wraps = times.isEmpty() ? 0 : Math.round((times.lastKey() - number) / (float) SEQUENCE_NUMBERS);
                    times.put(
                            number + wraps * SEQUENCE_NUMBERS,
                            Double.valueOf(reply.group(2).replace(',', '.')));
                });
        CommandFailure.unless(
                !times.isEmpty(), "ping had no reply: " + output.strip().lines().reduce("", (earlier, last) -> last));
        int first = Math.min(1, times.firstKey());
        int sent = SUMMARY.matcher(output)
                .results()
                .findFirst()
                .map(summary -> Integer.parseInt(summary.group(1)))
                .orElse(times.lastKey() - first + 1);
        Supplier<DoubleStream> all = () -> times.values().stream().mapToDouble(Double::doubleValue);
        return Figures.NONE
                .with(Metric.SENT, sent)
                .with(Metric.LOST, sent - times.size())
                .with(Metric.RTT_MS, all.get().average().orElseThrow())
                .with(Metric.RTT_MEDIAN_MS, Statistics.median(all.get()))
                .with(Metric.RTT_MOST_MS, all.get().max().orElseThrow())
                .overTime(IntStream.rangeClosed(first, times.lastKey())
                        .mapToObj(times::get)
                        .toList());
    }
}
