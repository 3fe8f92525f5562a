package org.ciconia.sensors.agent;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.ciconia.sensors.readings.QuarterHours;
import org.ciconia.sensors.ultimeter.Observation;

/** Turns observations into summaries, but only once the server has said what time it is. */
final class Gathering {
    /** A smaller difference may be the network's delay. */
    private static final long TOLERANCE_MILLIS = 2000;

    private final Path journals;
    private final Path closedFile;
    private final Board board;
    private final boolean trustClock;
    private final Outbox outbox;
    private final Consumer<String> log;
    private final Journal journal;
    private Instant closedUntil;

    Gathering(Path spool, Board board, boolean trustClock, Outbox outbox, Consumer<String> log) throws IOException {
        journals = spool.resolve("journal");
        closedFile = spool.resolve("closed-until.json");
        this.board = board;
        this.trustClock = trustClock;
        this.outbox = outbox;
        this.log = log;
        journal = new Journal(journals.resolve(board.boot()), board.clock().millis() - board.millis());
        closedUntil = DurableFiles.read(closedFile, Instant.class).orElse(Instant.EPOCH);
    }

    synchronized Instant now() {
        return journal.timeAt(board.millis());
    }

    synchronized void add(Observation seen) throws IOException {
        if (!seen.equals(Observation.NOTHING)) {
            journal.append(board.millis(), seen);
        }
    }

    synchronized void setTime(Instant serverTime) throws IOException {
        Journal.Dating dating = new Journal.Dating(serverTime.toEpochMilli() - board.millis(), true);
        long error = Math.abs(dating.bootMillis() - journal.dating().bootMillis());
        if (error > TOLERANCE_MILLIS) {
            log.accept("Our time was " + error / 1000 + " s off. Observations are dated by the server's.");
        }
        if (error > TOLERANCE_MILLIS || !journal.dating().confirmed()) {
            journal.date(dating);
        }
        // The server's own clock was ahead once. Without this, nothing would be gathered until that date.
        if (closedUntil.isAfter(serverTime.plus(QuarterHours.LENGTH.multipliedBy(2)))) {
            remember(QuarterHours.startOf(serverTime));
        }
    }

    synchronized void closeEnded() throws IOException {
        closeBefore(QuarterHours.startOf(now()));
    }

    synchronized void closeAll() throws IOException {
        closeBefore(QuarterHours.startOf(now()).plus(QuarterHours.LENGTH));
    }

    /** A crash between any two steps only repeats them, and the server stores a repeated summary once. */
    private void closeBefore(Instant end) throws IOException {
        if (!journal.dating().confirmed() || !end.isAfter(closedUntil)) {
            return;
        }
        List<Journal> earlier = earlierBoots();
        TreeMap<Instant, Tally> quarters = new TreeMap<>();
        for (Journal boot : earlier) {
            boot.addTo(quarters);
        }
        journal.addTo(quarters);
        for (Map.Entry<Instant, Tally> quarter :
                quarters.subMap(closedUntil, end).entrySet()) {
            outbox.add(quarter.getValue().summary(quarter.getKey()));
        }
        remember(end);
        journal.forgetBefore(end);
        for (Journal boot : earlier) {
            if (boot.forgetBefore(end)) {
                boot.delete();
            }
        }
    }

    /** Returns those whose dates can be trusted, and sets the others aside. */
    private List<Journal> earlierBoots() throws IOException {
        List<Journal> dated = new ArrayList<>();
        for (Path folder : DurableFiles.list(journals, "[\\w-]+")) {
            if (!folder.endsWith(board.boot())) {
                Journal boot = new Journal(folder, 0);
                if (boot.dating().confirmed() || (trustClock && staysInOrder(boot))) {
                    dated.add(boot);
                } else {
                    setAside(boot);
                }
            }
        }
        return dated;
    }

    /** Even a trusted clock has failed if it dates a whole boot before what was summed up earlier. */
    private boolean staysInOrder(Journal boot) throws IOException {
        TreeMap<Instant, Tally> quarters = new TreeMap<>();
        boot.addTo(quarters);
        return quarters.isEmpty() || !quarters.lastKey().isBefore(closedUntil);
    }

    private void setAside(Journal boot) throws IOException {
        Map<Instant, Tally> quarters = new TreeMap<>();
        boot.addTo(quarters);
        for (Map.Entry<Instant, Tally> quarter : quarters.entrySet()) {
            outbox.setAside(
                    quarter.getValue().summary(quarter.getKey()),
                    "Its date may be wrong: the board started and stopped without reaching the server.");
        }
        boot.delete();
    }

    private void remember(Instant end) throws IOException {
        DurableFiles.write(closedFile, end);
        closedUntil = end;
    }
}
