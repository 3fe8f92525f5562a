package org.ciconia.net.probe;

import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.locks.LockSupport;
import org.ciconia.net.responder.ControlChannel;
import org.ciconia.net.responder.ProbePacket;
import org.ciconia.net.responder.RemoteSite;
import org.ciconia.net.responder.TrialRequest;
import org.ciconia.net.results.Figures;
import org.ciconia.net.results.Journal;
import org.ciconia.net.results.Metric;
import org.ciconia.net.results.Reading;
import org.ciconia.net.results.Trial;
import org.ciconia.net.results.Way;
import org.ciconia.net.tools.Tool;

/** Bursts of five small UDP packets every 50 ms, in windows of a minute. */
public record Probe(RemoteSite remote, Journal journal) {
    private static final int WINDOW_SECONDS = 60;
    private static final Duration LAST_WAIT = Duration.ofSeconds(3);
    private static final long INTERVAL = Duration.ofMillis(Trace.INTERVAL_MS).toNanos();
    private static final long LATE = Duration.ofMillis(5).toNanos();

    public void run(Duration duration) {
        int ip = remote.versions().get(0);
        journal.take(
                Trial.of(Trial.Test.ROUTE, Way.A_TO_B, ip),
                () -> Figures.NONE.noting(Tool.outputOf(
                        Tool.TRACEPATH.with("-n", "-m", 20, remote.address(ip).getHostAddress()),
                        Duration.ofSeconds(90))));
        for (int round = 0; (long) round * WINDOW_SECONDS < duration.toSeconds(); round++) {
            int seconds = (int) Math.min(WINDOW_SECONDS, duration.toSeconds() - (long) round * WINDOW_SECONDS);

            Reading window =
                    journal.take(Trial.of(Trial.Test.PROBE, Way.A_TO_B, ip).inRound(round), () -> window(ip, seconds));
            if (!window.worked()) {
                // A failed window is waited out, so that a short outage does not use up all the remaining ones.
                LockSupport.parkNanos(
                        Duration.between(Instant.now(), window.at().plusSeconds(seconds))
                                .toNanos());
            }
        }
    }

    private Figures window(int ip, int seconds) throws IOException {
        AtomicLongArray left = new AtomicLongArray(seconds * 1000 / Trace.INTERVAL_MS * Trace.BURST);
        try (ControlChannel channel = remote.order(ip, TrialRequest.Service.REFLECT, seconds);
                DatagramSocket socket = new DatagramSocket()) {
            socket.connect(remote.address(ip), remote.port());
            socket.setSoTimeout(200);
            AtomicLong until = new AtomicLong(Long.MAX_VALUE);
            CompletableFuture<List<Trace.Echo>> echoes = CompletableFuture.supplyAsync(
                    () -> receive(socket, channel.password(), left, until), job -> new Thread(job).start());
            int sentLate = send(socket, channel.password(), left);
            until.set(System.nanoTime() + LAST_WAIT.toNanos());
            Trace trace = new Trace(left.length(), echoes.join());
            Figures figures = trace.figures().with(Metric.SENT_LATE, sentLate);
            try {
                channel.finish();
                return figures;
            } catch (IOException e) {
                return figures.noting("The responder was out of reach at the end.");
            }
        }
    }

    /** Returns how many left late. */
    private static int send(DatagramSocket socket, String password, AtomicLongArray left) throws IOException {
        long began = System.nanoTime() + INTERVAL;
        int late = 0;
        for (int number = 0; number < left.length(); number++) {
            byte[] bytes = new ProbePacket(number, 0, 0).bytes(password);
            long due = began + number / Trace.BURST * INTERVAL;
            while (System.nanoTime() < due) {
                LockSupport.parkNanos(due - System.nanoTime());
            }
            left.set(number, System.nanoTime());
            socket.send(new DatagramPacket(bytes, bytes.length));
            late += left.get(number) - due > LATE ? 1 : 0;
        }
        return late;
    }

    private static List<Trace.Echo> receive(
            DatagramSocket socket, String password, AtomicLongArray left, AtomicLong until) {
        List<Trace.Echo> echoes = new ArrayList<>();
        java.util.BitSet back = new java.util.BitSet();
        while (System.nanoTime() < until.get() && back.nextClearBit(0) < left.length() && !socket.isClosed()) {
            next(socket)
                    .flatMap(packet -> ProbePacket.read(packet, password))
                    .filter(probe -> probe.number() >= 0 && probe.number() < left.length())
                    .ifPresent(probe -> {
                        echoes.add(new Trace.Echo(
                                probe.number(),
                                left.get(probe.number()) / 1e6,
                                probe.arrived() / 1e6,
                                probe.left() / 1e6,
                                System.nanoTime() / 1e6));
                        back.set(probe.number());
                    });
        }
        return echoes;
    }

    private static Optional<DatagramPacket> next(DatagramSocket socket) {
        try {
            DatagramPacket packet = new DatagramPacket(new byte[ProbePacket.BYTES], ProbePacket.BYTES);
            socket.receive(packet);
            return Optional.of(packet);
        } catch (IOException nothingYet) {
            return Optional.empty();
        }
    }
}
