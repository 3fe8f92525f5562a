package org.ciconia.net.sweep;

import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.ciconia.command.Waiting;
import org.ciconia.net.responder.RemoteSite;
import org.ciconia.net.results.Figures;
import org.ciconia.net.results.Journal;
import org.ciconia.net.results.Metric;
import org.ciconia.net.results.Reading;
import org.ciconia.net.results.Readings;
import org.ciconia.net.results.Trial;
import org.ciconia.net.results.Way;
import org.ciconia.net.tools.Ping;

/**
 * Finds a path's limits.
 *
 * @param mostMbps no UDP is offered above this
 */
public record Sweep(RemoteSite remote, Journal journal, LossFree lossFree, double mostMbps, boolean quick) {
    static final String LADDER = "ladder";
    static final String SEARCH = "search";
    static final String STREAM = "stream";
    static final int LARGEST = 1200;
    private static final double OVERLOADED = 0.8;

    public void run() {
        int first = remote.versions().get(0);
        for (int ip : remote.versions()) {
            for (int bytes : sizes()) {
                take(
                        Trial.of(Trial.Test.PING, Way.A_TO_B, ip).sized(bytes),
                        trial -> Ping.read(Ping.run(remote.address(ip), quick ? 4 : 20, 0.2, bytes)));
            }
            take(Trial.of(Trial.Test.EXCHANGES, Way.A_TO_B, ip), trial -> remote.exchanges(ip, seconds()));
            take(Trial.of(Trial.Test.TCP, Way.A_TO_B, ip), trial -> remote.iperf(trial, 3 * seconds()));
        }
        take(Trial.of(Trial.Test.TCP, Way.B_TO_A, first), trial -> remote.iperf(trial, 3 * seconds()));
        Way.EACH.forEach(way -> climb(way, first));
        double ceiling =
                journal.readings().of(Trial.Test.UDP, LADDER).going(Way.A_TO_B).most(Metric.MBPS);
        for (int ip : Double.isNaN(ceiling) ? List.<Integer>of() : remote.versions()) {
            double tcp = journal.readings().over(ip).tcpMbps(Way.A_TO_B);
            for (int bytes : sizes()) {
                lossFree.search(
                        Math.min(mostMbps, 1.3 * (ip != first && tcp > ceiling ? tcp : ceiling)),
                        quick ? 2 : 6,
                        rate -> udp(udpToB(ip, bytes).at(rate).as(SEARCH), seconds()));
            }
        }
        stream(first);
    }

    /** What the two hosts reach on a direct link. */
    public void baseline(RemoteSite direct) {
        for (int ip : direct.versions()) {
            take(Trial.of(Trial.Test.TCP, Way.A_TO_B, ip).as(Trial.BASELINE), trial -> direct.iperf(trial, seconds()));
            sizes().forEach(bytes ->
                    take(udpToB(ip, bytes).as(Trial.BASELINE), trial -> direct.iperf(trial, seconds())));
        }
    }

    /** Takes the baseline from an earlier sweep, made while the hosts stood side by side. */
    public void baseline(Readings earlier) {
        for (int ip : earlier.distinct(Trial::ip)) {
            Readings forth = earlier.over(ip).going(Way.A_TO_B);
            take(
                    Trial.of(Trial.Test.TCP, Way.A_TO_B, ip).as(Trial.BASELINE),
                    trial -> Figures.NONE.with(Metric.MBPS, forth.tcpMbps(Way.A_TO_B)));
            sizes().forEach(bytes -> take(
                    udpToB(ip, bytes).as(Trial.BASELINE),
                    trial -> Figures.NONE.with(
                            Metric.MBPS,
                            hostsLimit(forth.of(Trial.Test.UDP, SEARCH).sized(bytes)))));
        }
    }

    /** NaN if that sweep's highest rate was too low to find it. */
    private static double hostsLimit(Readings trials) {
        return trials.worked().stream().anyMatch(trial -> trial.senderLimited() || trial.delivery() < 1)
                ? trials.most(Metric.MBPS)
                : Double.NaN;
    }

    /** Raises the UDP rate from below TCP's, until two steps have overloaded the path. */
    private void climb(Way way, int ip) {
        double tcp = journal.readings().over(ip).tcpMbps(way);
        double rate = Math.min(mostMbps, tcp > 0.4 ? tcp : 0.4) / (quick ? 2 : 4);
        // UDP may be capped far below TCP's rate, so the start is lowered until it gets through.
        while (rate > 0.1 && rung(way, ip, rate).delivery() < OVERLOADED) {
            rate /= 2;
        }
        for (int overloads = 0; overloads < 2; rate *= quick ? 1.7 : 1.3) {
            Reading step = rung(way, ip, rate);
            if (!step.worked() || step.senderLimited() || rate >= mostMbps) {
                return;
            }
            overloads += step.delivery() < OVERLOADED ? 1 : 0;
        }
    }

    private Reading rung(Way way, int ip, double rate) {
        return take(
                Trial.of(Trial.Test.UDP, way, ip)
                        .sized(LARGEST)
                        .at(Math.min(rate, mostMbps))
                        .as(LADDER),
                this::withRtt);
    }

    /** Pings during the load tell a full queue, which delays them, from a policer, which does not. */
    private Figures withRtt(Trial trial) throws IOException {
        FutureTask<Figures> pinging =
                new FutureTask<>(() -> Ping.read(Ping.run(remote.address(trial.ip()), 5 * seconds() + 4, 0.2, 0)));
        new Thread(pinging).start();
        Figures udp = remote.iperf(trial, seconds() + 1);
        try {
            List<Double> times = pinging.get().series().stream()
                    .filter(Objects::nonNull)
                    .sorted()
                    .toList();
            // The upper quartile is taken, because the first pings leave before the load begins.
            return udp.with(Metric.RTT_MS, times.get(times.size() * 3 / 4));
        } catch (ExecutionException | InterruptedException e) {
            return udp.noting("no ping came back");
        }
    }

    /** A short trial can hide an excess in the queues, so a stream must last longer. */
    private void stream(int ip) {
        double rate = lossFree.mbps(
                journal.readings().of(Trial.Test.UDP, SEARCH).over(ip).sized(LARGEST));
        for (int tries = 0; tries < 4 && rate > 0; tries++, rate *= 0.9) {
            if (lossFree.holds(udp(udpToB(ip, LARGEST).at(rate).as(STREAM), seconds() * (quick ? 2 : 5)))) {
                return;
            }
        }
    }

    private static Trial udpToB(int ip, int bytes) {
        return Trial.of(Trial.Test.UDP, Way.A_TO_B, ip).sized(bytes);
    }

    private Reading udp(Trial wanted, int seconds) {
        return take(wanted, trial -> remote.iperf(trial, seconds));
    }

    private interface Measuring {
        Figures of(Trial trial) throws IOException;
    }

    /** Pauses after an overload, so that queues drain and a punishing limiter stops dropping. */
    private Reading take(Trial trial, Measuring measuring) {
        return journal.take(trial, () -> {
            Figures first = measureAndDrain(trial, measuring);
            // One stall of a busy host is not its limit, and would end a climb early.
            boolean fellBehind = trial.mbps() > 0 && new Reading(trial, Instant.now(), null, first).senderLimited();
            return fellBehind ? measureAndDrain(trial, measuring) : first;
        });
    }

    private Figures measureAndDrain(Trial trial, Measuring measuring) throws IOException {
        Figures figures = measuring.of(trial);
        if (figures.get(Metric.LOST) > 0.05 * figures.get(Metric.SENT)) {
            Waiting.pause(quick ? 700 : 2000);
        }
        return figures;
    }

    private List<Integer> sizes() {
        return quick ? List.of(LARGEST) : List.of(64, 128, 256, 512, 1024, LARGEST);
    }

    private int seconds() {
        return quick ? 1 : 3;
    }
}
