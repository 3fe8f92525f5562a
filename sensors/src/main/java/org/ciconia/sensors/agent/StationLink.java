package org.ciconia.sensors.agent;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.time.LocalDateTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.ciconia.sensors.station.Receipt;
import org.ciconia.sensors.station.Report;
import org.ciconia.sensors.ultimeter.LineDecoder;
import org.ciconia.sensors.ultimeter.Mode;
import org.ciconia.sensors.ultimeter.Observation;
import org.ciconia.sensors.ultimeter.StationCommand;

/** The agent's side of the serial line. It reads, keeps the station in its mode, and writes the server's commands. */
final class StationLink {
    /** A station that lost power may come back in another mode. */
    private static final long SILENCE_MILLIS = 60_000;

    /** Text comes once a minute. */
    private static final long ALARM_MILLIS = 3 * 60_000;

    private static final long REOPEN_MILLIS = 1000;

    private final Agent.Options options;
    private final Board board;
    private final Gathering gathering;
    private final Consumer<String> log;
    private final Trouble portTrouble;
    private final Trouble diskTrouble;
    private final Trouble silence;
    private final AtomicLong lines;
    private final AtomicLong noise;
    private final Map<Long, Report.Done> done = new HashMap<>();
    private List<Receipt.Queued> queued = List.of();
    private volatile Mode mode;
    private volatile boolean open;
    private long lastHeard;
    private long lastLine;

    /** What outlives a restart. */
    record State(Mode mode, long lines, long noise) {
        State {
            requireNonNull(mode);
        }
    }

    StationLink(Agent.Options options, State state, Board board, Gathering gathering, Consumer<String> log) {
        this.options = options;
        this.board = board;
        this.gathering = gathering;
        this.log = log;
        portTrouble = new Trouble(log, "The port is open again.");
        diskTrouble = new Trouble(log, "Observations are kept again.");
        silence = new Trouble(log, "The station is heard again.");
        mode = requireNonNullElse(options.mode(), state.mode());
        lines = new AtomicLong(state.lines());
        noise = new AtomicLong(state.noise());
    }

    State state() {
        return new State(mode, lines.get(), noise.get());
    }

    Stream<String> troubles() {
        return Stream.of(silence, diskTrouble).flatMap(trouble -> trouble.current().stream());
    }

    boolean isOpen() {
        return open;
    }

    /** The server repeats a command until it has heard of its end, so those that are done are remembered that long. */
    synchronized void queue(List<Receipt.Queued> commands) {
        queued = commands;
        done.keySet().retainAll(commands.stream().map(Receipt.Queued::id).toList());
    }

    synchronized List<Report.Done> done() {
        return List.copyOf(done.values());
    }

    void runUntil(CountDownLatch stop) throws InterruptedException {
        do {
            try (SerialLine line = new SerialLine(options.port())) {
                portTrouble.over();
                open = true;
                read(line, stop);
            } catch (IOException e) {
                open = false;
                portTrouble.met("The port " + options.port() + " will be tried again, as " + e.getMessage() + ".");
            }
        } while (!stop.await(REOPEN_MILLIS, TimeUnit.MILLISECONDS));
        open = false;
    }

    private void read(SerialLine line, CountDownLatch stop) throws IOException {
        LineDecoder decoder = new LineDecoder(this::keep, noise::incrementAndGet);
        byte[] buffer = new byte[256];
        lastHeard = board.millis() - SILENCE_MILLIS;
        lastLine = board.millis();
        while (stop.getCount() > 0) {
            if (board.millis() - lastHeard >= SILENCE_MILLIS) {
                line.write(mode.command());
                lastHeard = board.millis();
            }
            obey(line);
            decoder.accept(buffer, line.read(buffer));
            if (board.millis() - lastLine >= ALARM_MILLIS) {
                silence.met("The station has sent nothing readable for three minutes or more. "
                        + (mode == Mode.MODEM
                                ? "In modem mode it may wait for a request that we cannot make: send it logger-mode."
                                : "Check its power, its cable and its mode."));
            }
        }
    }

    private void keep(Observation seen) {
        lastHeard = board.millis();
        lastLine = lastHeard;
        silence.over();
        try {
            gathering.add(seen);
            if (!seen.equals(Observation.NOTHING)) {
                diskTrouble.over();
            }
        } catch (IOException e) {
            diskTrouble.met("Observations are being lost, as the spool cannot be written: " + e);
        }
        lines.incrementAndGet();
    }

    private synchronized void obey(SerialLine line) throws IOException {
        for (Receipt.Queued order : queued) {
            if (!done.containsKey(order.id())) {
                Optional<StationCommand> command = StationCommand.named(order.command());
                Optional<String> text = command.flatMap(
                        known -> known.text(mode, LocalDateTime.ofInstant(gathering.now(), options.zone())));
                if (text.isPresent()) {
                    line.write(text.get());
                    mode = command.orElseThrow().modeAfter(mode);
                }
                done.put(order.id(), new Report.Done(order.id(), text.isPresent()));
                log.accept("Command " + order.id()
                        + (text.isPresent() ? " is written." : " is refused in mode " + mode.word() + "."));
            }
        }
    }
}
