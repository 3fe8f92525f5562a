package org.ciconia.sensors.agent;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.sensors.station.Receipt;
import org.ciconia.sensors.station.Report;
import org.ciconia.sensors.ultimeter.Mode;
import org.jspecify.annotations.Nullable;

/** Reads a station in one thread and reports in another, so that a slow server costs no observation. */
public final class Agent implements Closeable {
    private final Options options;
    private final Uplink uplink;
    private final Consumer<String> log;
    private final FileChannel lock;
    private final Path stateFile;
    private final Outbox outbox;
    private final Gathering gathering;
    private final StationLink station;
    private final Trouble trouble;
    private final Trouble diskTrouble;
    private final CountDownLatch stop = new CountDownLatch(1);
    private final CountDownLatch ended = new CountDownLatch(1);
    private StationLink.State saved;

    /**
     * @param mode absent for the one that was last in force
     * @param zone of the station's own clock
     * @param trustClock whether the board knows the time without a network
     */
    public record Options(
            String port, Path spool, @Nullable Mode mode, Duration interval, ZoneId zone, boolean trustClock) {}

    public Agent(Options options, Uplink uplink, Board board, Consumer<String> log) throws IOException {
        this.options = options;
        this.uplink = uplink;
        this.log = log;
        Path spool = Files.createDirectories(options.spool().toAbsolutePath());
        lock = lock(spool);
        stateFile = spool.resolve("state.json");
        saved = DurableFiles.read(stateFile, StationLink.State.class).orElse(new StationLink.State(Mode.LOGGER, 0, 0));
        outbox = new Outbox(spool, log);
        gathering = new Gathering(spool, board, options.trustClock(), outbox, log);
        station = new StationLink(options, saved, board, gathering, log);
        trouble = new Trouble(log, "Reports reach the server again.");
        diskTrouble = new Trouble(log, "The spool can be written again.");
    }

    /** Runs until {@link #stop}. Returns false if it ended for another reason. */
    public boolean run() throws IOException, InterruptedException {
        try {
            return gather(Long.MAX_VALUE);
        } finally {
            ended.countDown();
        }
    }

    /** Reads for a while, and ends the quarter hour early. Returns whether something was read, and all was delivered. */
    public boolean runFor(Duration time) throws IOException, InterruptedException {
        try {
            long linesBefore = saved.lines();
            int asideBefore = outbox.asideCount();
            if (!gather(time.toMillis()) || !report()) {
                return false;
            }
            gathering.closeAll();
            boolean delivered = report() && outbox.asideCount() == asideBefore;
            log.accept((saved.lines() - linesBefore) + " lines were read, and " + outbox.waitingCount()
                    + " summaries are still waiting.");
            return delivered && saved.lines() > linesBefore;
        } finally {
            ended.countDown();
        }
    }

    /** Waits only briefly, since nothing but the latest counts is lost if the process just ends. */
    public void stop() {
        stop.countDown();
        try {
            if (!ended.await(3, TimeUnit.SECONDS)) {
                log.accept("Stopping in the middle of a report, which will be sent again.");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private boolean gather(long millis) throws IOException, InterruptedException {
        long began = System.nanoTime();
        Thread reader = new Thread(this::read, "serial");
        reader.start();
        boolean readerLived;
        try {
            long left;
            do {
                report();
                left = millis - TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - began);
            } while (left > 0
                    && reader.isAlive()
                    && !stop.await(Math.min(left, options.interval().toMillis()), TimeUnit.MILLISECONDS));
            readerLived = reader.isAlive() || stop.getCount() == 0;
        } finally {
            stop.countDown();
            reader.join();
        }
        keepHouse();
        return readerLived;
    }

    private void read() {
        try {
            station.runUntil(stop);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Returns whether the server now has everything. */
    private boolean report() {
        try {
            keepHouse();
            do {
                exchange();
                keepHouse();
            } while (outbox.waitingCount() > 0);
            trouble.over();
            return true;
        } catch (IOException e) {
            trouble.met("Summaries stay in the spool, as the report to the server failed: " + e.getMessage());
            return false;
        }
    }

    /** A full disk must not stop the delivery, which is what makes room. */
    private void keepHouse() {
        try {
            gathering.closeEnded();
            save();
            diskTrouble.over();
        } catch (IOException e) {
            cannotWrite(e);
        }
    }

    private void cannotWrite(IOException cause) {
        diskTrouble.met("The spool cannot be written: " + cause);
    }

    private @Nullable String troubles() {
        String all = Stream.concat(station.troubles(), diskTrouble.current().stream())
                .collect(Collectors.joining("; "));
        return all.isEmpty() ? null : all.substring(0, Math.min(all.length(), Report.Status.LONGEST_TROUBLE));
    }

    private void exchange() throws IOException {
        List<Outbox.Letter> letters = outbox.oldest(Report.MOST_SUMMARIES);
        StationLink.State state = station.state();
        Report.Status status = new Report.Status(
                station.isOpen(),
                state.mode().word(),
                state.lines(),
                state.noise(),
                outbox.waitingCount() - letters.size(),
                outbox.asideCount(),
                troubles());
        Receipt receipt = uplink.send(
                new Report(letters.stream().map(Outbox.Letter::summary).toList(), status, station.done()));
        for (int i = 0; i < letters.size(); i++) {
            Receipt.Verdict verdict = receipt.summaries().get(i);
            if (verdict.stored()) {
                outbox.delivered(letters.get(i));
            } else {
                outbox.setAside(
                        letters.get(i).file(),
                        "The server refused it: "
                                + String.valueOf(verdict.reason()).replaceAll("\\p{Cc}", " "));
            }
        }
        try {
            gathering.setTime(receipt.time());
        } catch (IOException e) {
            cannotWrite(e);
        }
        station.queue(receipt.commands());
    }

    private void save() throws IOException {
        StationLink.State state = station.state();
        if (state.noise() > saved.noise()) {
            log.accept("Lines skipped as noise: " + (state.noise() - saved.noise()) + " more, " + state.noise()
                    + " in all.");
        }
        if (!state.equals(saved)) {
            DurableFiles.write(stateFile, state);
            saved = state;
        }
    }

    private static FileChannel lock(Path spool) throws IOException {
        FileChannel channel =
                FileChannel.open(spool.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        if (channel.tryLock() == null) {
            channel.close();
            throw new InvalidInput("another agent is using " + spool + ".");
        }
        return channel;
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }
}
