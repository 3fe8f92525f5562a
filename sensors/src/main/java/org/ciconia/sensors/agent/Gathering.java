package org.ciconia.sensors.agent;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.ciconia.sensors.readings.QuarterHours;
import org.ciconia.sensors.ultimeter.Observation;

/**
 * Turns observations into summaries, but only once the server has said what time it is. One thread adds, and another
 * sets the time and closes. The lock is never held while summing up, which can take minutes after an outage.
 */
final class Gathering {
    /** A smaller difference may be the network's delay. */
    private static final long TOLERANCE_MILLIS = 2000;

    /** Less than this is not worth a second summary of a quarter hour, and may be only a slow answer. */
    private static final Duration SMALL_OVERLAP = Duration.ofMinutes(1);

    private final Path journals;
    private final Path closedFile;
    private final Board board;
    private final boolean trustClock;
    private final Outbox outbox;
    private final Consumer<String> log;
    private volatile Journal journal;
    private int journalNumber;
    private Instant closedUntil;
    private boolean wentBack;

    Gathering(Path spool, Board board, boolean trustClock, Outbox outbox, Consumer<String> log) throws IOException {
        journals = spool.resolve("journal");
        closedFile = spool.resolve("closed-until.json");
        this.board = board;
        this.trustClock = trustClock;
        this.outbox = outbox;
        this.log = log;
        journalNumber = DurableFiles.list(journals, Pattern.quote(board.boot()) + "_\\d{1,9}").stream()
                .mapToInt(folder -> Integer.parseInt(folder.toString().replaceFirst(".*_", "")))
                .max()
                .orElse(1);
        journal = open(new Journal.Dating(board.clock().millis() - board.millis(), false));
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

    /** A confirmed dating stays, as it was right before the board slept or the server's clock was set. */
    synchronized void setTime(Instant serverTime) throws IOException {
        Journal.Dating before = journal.dating();
        Journal.Dating dating = new Journal.Dating(serverTime.toEpochMilli() - board.millis(), true);
        long error = Math.abs(dating.bootMillis() - before.bootMillis());
        boolean wrong = error > TOLERANCE_MILLIS;
        boolean stepped = wrong && before.confirmed();
        // Without a step, the present quarter hour may have been closed early on purpose.
        Instant plausible = serverTime.plus(SMALL_OVERLAP).plus(stepped ? Duration.ZERO : QuarterHours.LENGTH);
        wentBack |= closedUntil.isAfter(plausible);
        if (wrong) {
            log.accept("Our time was " + error / 1000 + " s off. Observations are dated by the server's.");
        }
        if (stepped) {
            journalNumber++;
            journal = open(dating);
        }
        if (stepped || !before.confirmed()) {
            journal.date(dating);
        }
    }

    void closeEnded() throws IOException {
        closeBefore(QuarterHours.startOf(now()));
    }

    void closeAll() throws IOException {
        closeBefore(QuarterHours.startOf(now()).plus(QuarterHours.LENGTH));
    }

    private Journal open(Journal.Dating dating) throws IOException {
        return new Journal(journals.resolve(board.boot() + "_" + journalNumber), dating);
    }

    /** Quarter hours that were closed come round again. Nothing of the present journal has been summed up yet. */
    private void reopen() throws IOException {
        for (Journal earlier : earlierJournals()) {
            setAside(earlier, closedUntil, "Its date may be wrong: the server's clock has since gone back.");
        }
        remember(Instant.EPOCH);
        wentBack = false;
    }

    /** A crash between any two steps only repeats them, and the server stores a repeated summary once. */
    private void closeBefore(Instant end) throws IOException {
        if (wentBack) {
            reopen();
        }
        if (!journal.dating().confirmed() || !end.isAfter(closedUntil)) {
            return;
        }
        List<Journal> earlier = earlierJournals();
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
    private List<Journal> earlierJournals() throws IOException {
        List<Journal> dated = new ArrayList<>();
        for (Path folder : DurableFiles.list(journals, "[\\w-]+")) {
            if (!folder.equals(journal.folder())) {
                Journal boot = new Journal(folder, new Journal.Dating(0, false));
                if (boot.dating().confirmed() || (trustClock && staysInOrder(boot))) {
                    dated.add(boot);
                } else {
                    setAside(
                            boot,
                            Instant.MIN,
                            "Its date may be wrong: the board started and stopped without reaching the server.");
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

    private void setAside(Journal boot, Instant from, String reason) throws IOException {
        TreeMap<Instant, Tally> quarters = new TreeMap<>();
        boot.addTo(quarters);
        for (Map.Entry<Instant, Tally> quarter : quarters.tailMap(from).entrySet()) {
            outbox.setAside(quarter.getValue().summary(quarter.getKey()), reason);
        }
        boot.delete();
    }

    private void remember(Instant end) throws IOException {
        DurableFiles.write(closedFile, end);
        closedUntil = end;
    }
}
