package org.ciconia.net.firewall;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ciconia.command.Waiting;
import org.ciconia.common.CommandFailure;
import org.ciconia.net.firewall.Frames.Extension;
import org.ciconia.net.responder.ControlChannel;
import org.ciconia.net.responder.RemoteSite;
import org.ciconia.net.responder.TrialRequest;
import org.ciconia.net.results.Figures;
import org.ciconia.net.results.Journal;
import org.ciconia.net.results.Metric;
import org.ciconia.net.results.Reading;
import org.ciconia.net.results.Trial;
import org.ciconia.net.results.Way;
import org.ciconia.net.sweep.LossFree;
import org.ciconia.net.tools.Tool;

/** The load and policy tests of RFC 5180, on whatever stands between the two sites. */
public record Firewall(RemoteSite remote, Journal journal, LossFree lossFree, double mostMbps, boolean quick) {
    static final List<Integer> IMIX = List.of(130, 130, 256, 512, 1024, 1280, 1518);
    static final double MEAN_BITS =
            8 * IMIX.stream().mapToInt(Integer::intValue).average().orElseThrow();
    static final String MIX = "IPv4:IPv6 ";
    static final String HEADER = "Header: ";
    static final String SHARE = "Hop-by-hop share ";
    static final String POLICY = "Policy: ";
    private static final int CLIENTS = 8;

    /** Of each hundred frames, so many are IPv4, and so many others are marked with the extension header. */
    private record Traffic(int ipv4, int marked, Extension extension) {}

    public void run() throws IOException {
        CommandFailure.unless(
                remote.versions().size() == 2, "the firewall test needs both an IPv6 and an IPv4 address for site B.");
        for (int ip : remote.versions()) {
            journal.take(Trial.of(Trial.Test.CONNECTIONS, Way.A_TO_B, ip), () -> connections(ip));
        }
        for (int ipv4 : quick ? List.of(50, 0) : List.of(100, 90, 50, 10, 0)) {
            search(MIX + ipv4 + ":" + (100 - ipv4), new Traffic(ipv4, 0, Extension.NONE));
        }
        for (Extension extension : quick
                ? List.of(Extension.DESTINATION_OPTIONS)
                : List.of(Extension.HOP, Extension.DESTINATION_OPTIONS, Extension.ATOMIC_FRAGMENT)) {
            search(HEADER + named(extension), new Traffic(0, 100, extension));
        }
        double clean = lossFree.mbps(journal.readings().of(Trial.Test.FRAMES, MIX + "0:100"));
        for (int share : Double.isNaN(clean) ? List.<Integer>of() : quick ? List.of(10) : List.of(1, 10, 50, 100)) {
            send(SHARE + share + "%", new Traffic(0, share, Extension.HOP), 0.9 * clean, seconds());
        }
        for (Extension extension : List.of(
                Extension.HOP_ONCE, Extension.HOP_TWICE, Extension.DESTINATION_ONCE, Extension.DESTINATION_TWICE)) {
            send(POLICY + named(extension), new Traffic(0, 100, extension), Math.min(1, mostMbps), 0);
        }
    }

    private void search(String name, Traffic traffic) {
        lossFree.search(mostMbps, quick ? 2 : 6, rate -> send(name, traffic, rate, seconds()));
    }

    private Reading send(String name, Traffic traffic, double mbps, int seconds) {
        Trial trial = Trial.of(Trial.Test.FRAMES, Way.A_TO_B, traffic.ipv4() == 100 ? 4 : 6)
                .at(mbps)
                .as(name);
        return journal.take(trial, () -> replay(traffic, trial.mbps(), seconds));
    }

    private Figures replay(Traffic traffic, double mbps, int seconds) throws IOException {
        Path file = Files.createTempFile("ciconia", ".pcap");
        try (ControlChannel six = remote.order(6, TrialRequest.Service.COUNT, seconds);
                ControlChannel four = remote.order(4, TrialRequest.Service.COUNT, seconds)) {
            Frames ipv6 = Frames.toward(remote.address(6));
            Frames ipv4 = Frames.toward(remote.address(4));
            CommandFailure.unless(ipv6.device().equals(ipv4.device()), "IPv6 and IPv4 leave by different interfaces");
            IntFunction<byte[]> frame = i -> {
                int size = IMIX.get(i % IMIX.size());
                Frames plain = placeOf(i) < traffic.ipv4() ? ipv4 : ipv6;
                return isMarked(i, traffic)
                        ? ipv6.frame(size, traffic.extension(), remote.port() + RemoteSite.MARKED_SINK)
                        : plain.frame(size, Extension.NONE, remote.port() + RemoteSite.SINK);
            };
            List<byte[]> frames =
                    IntStream.range(0, 100 * IMIX.size()).mapToObj(frame).toList();
            Files.write(file, Frames.pcap(frames));
            double pps = mbps * 1e6 / MEAN_BITS;
            String output = Tool.outputOf(
                    Tool.TCPREPLAY.with(
                            "--preload-pcap",
                            "--intf1=" + ipv6.device(),
                            "--loop=0",
                            "--pps=" + Math.max(1, Math.round(pps)),
                            seconds == 0 ? "--limit=50" : "--duration=" + seconds,
                            file),
                    Duration.ofSeconds(seconds + 30));
            Matcher actual = Pattern.compile("Actual: (\\d+) packets .* in ([\\d.]+) seconds")
                    .matcher(output);
            CommandFailure.unless(
                    actual.find(),
                    "tcpreplay, which needs root (sudo): " + output.strip().replaceAll("\\s+", " "));
            // The last frames may still be in a queue.
            Waiting.pause(250);
            return counted(
                    traffic,
                    Integer.parseInt(actual.group(1)),
                    Double.parseDouble(actual.group(2)),
                    (six.finish() + " " + four.finish()).split(" "));
        } finally {
            Files.delete(file);
        }
    }

    /** @param arrivals plain and marked over IPv6, then over IPv4 */
    private static Figures counted(Traffic traffic, int sent, double seconds, String[] arrivals) {
        double marked = (double)
                IntStream.range(0, sent).filter(i -> isMarked(i, traffic)).count();
        double arrived = Stream.of(arrivals).mapToDouble(Double::parseDouble).sum();
        CommandFailure.unless(
                arrived <= sent, "more packets arrived than were sent, so something else is sending or duplicating");
        return Figures.NONE
                .with(Metric.SENT, sent)
                .with(Metric.LOST, sent - arrived)
                .with(Metric.MARKED_SENT, marked)
                .with(Metric.MARKED_LOST, marked - Double.parseDouble(arrivals[1]))
                .with(Metric.SENT_MBPS, sent * MEAN_BITS / seconds / 1e6)
                .with(Metric.MBPS, arrived * MEAN_BITS / seconds / 1e6)
                .with(Metric.PER_SECOND, arrived / seconds);
    }

    private static boolean isMarked(int frame, Traffic traffic) {
        return placeOf(frame) >= 100 - traffic.marked();
    }

    /** Spreads each kind evenly over a hundred frames. */
    private static int placeOf(int frame) {
        return frame % 100 * 37 % 100;
    }

    private Figures connections(int ip) throws IOException {
        try (ControlChannel channel = remote.order(ip, TrialRequest.Service.ACCEPT, seconds())) {
            InetSocketAddress target = new InetSocketAddress(remote.address(ip), remote.port() + RemoteSite.SINK);
            long end = System.nanoTime() + Duration.ofSeconds(seconds()).toNanos();
            Map<Boolean, Long> made = Stream.generate(() -> CompletableFuture.supplyAsync(
                            () -> Stream.generate(() -> connects(target))
                                    .takeWhile(any -> System.nanoTime() < end)
                                    .toList(),
                            job -> new Thread(job).start()))
                    .limit(CLIENTS)
                    .toList()
                    .stream()
                    .flatMap(client -> client.join().stream())
                    .collect(Collectors.partitioningBy(worked -> worked, Collectors.counting()));
            channel.finish();
            double good = made.getOrDefault(true, 0L);
            double bad = made.getOrDefault(false, 0L);
            CommandFailure.unless(good > 0, "no connection was made to port " + target.getPort());
            return Figures.NONE
                    .with(Metric.PER_SECOND, good / seconds())
                    .with(Metric.SENT, good + bad)
                    .with(Metric.LOST, bad);
        }
    }

    /** The connection is closed by a reset, so that no port is left in TIME_WAIT. */
    private static boolean connects(InetSocketAddress target) {
        try (Socket socket = new Socket(java.net.Proxy.NO_PROXY)) {
            socket.setSoLinger(true, 0);
            socket.connect(target, 2000);
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    private static String named(Extension extension) {
        return extension
                .name()
                .toLowerCase(Locale.ROOT)
                .replace("hop", "hop-by-hop")
                .replace('_', ' ');
    }

    private int seconds() {
        return quick ? 1 : 3;
    }
}
