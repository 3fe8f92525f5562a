package org.ciconia.sensors.ingest;

import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import javax.sql.DataSource;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.sensors.device.Mac;
import org.ciconia.sensors.station.Receipt;
import org.ciconia.sensors.station.Report;
import org.ciconia.sensors.ultimeter.StationCommand;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The operator's commands to stations. An agent fetches them with its next report, so a station needs no open port. */
@Component
final class CommandQueue {
    private static final int MOST_LISTED = 50;

    private final JdbcClient db;
    private final Clock clock;

    /** @param state queued, written or refused */
    record Entry(
            long id,
            String command,
            String state,
            Instant queuedAt,
            @Nullable Instant finishedAt) {}

    CommandQueue(DataSource database, Clock clock) {
        db = JdbcClient.create(database);
        this.clock = clock;
    }

    synchronized Entry add(Mac station, StationCommand command) {
        InvalidInput.unless(
                waiting(station).size() < Report.MOST_COMMANDS,
                "Station " + station + " has " + Report.MOST_COMMANDS + " commands waiting. Is its agent running?");
        Instant now = clock.instant().truncatedTo(ChronoUnit.SECONDS);
        long id = db.sql("SELECT COALESCE(MAX(id), 0) + 1 FROM station_commands WHERE mac = ?")
                .param(station.text())
                .query(Long.class)
                .single();
        db.sql("INSERT INTO station_commands (mac, id, command, state, queued_at) VALUES (?, ?, ?, 'queued', ?)")
                .params(station.text(), id, command.word(), now.getEpochSecond())
                .update();
        return new Entry(id, command.word(), "queued", now, null);
    }

    List<Receipt.Queued> waiting(Mac station) {
        return db.sql("SELECT id, command FROM station_commands WHERE mac = ? AND state = 'queued' ORDER BY id LIMIT ?")
                .params(station.text(), Report.MOST_COMMANDS)
                .query((row, number) -> new Receipt.Queued(row.getLong(1), row.getString(2)))
                .list();
    }

    void finish(Mac station, Report.Done done) {
        db.sql("UPDATE station_commands SET state = ?, finished_at = ? WHERE mac = ? AND id = ? AND state = 'queued'")
                .params(
                        done.written() ? "written" : "refused",
                        clock.instant().getEpochSecond(),
                        station.text(),
                        done.id())
                .update();
    }

    /** Newest first. */
    List<Entry> latest(Mac station) {
        return db.sql(
                        "SELECT id, command, state, queued_at, finished_at FROM station_commands WHERE mac = ? ORDER BY id DESC LIMIT ?")
                .params(station.text(), MOST_LISTED)
                .query((row, number) -> new Entry(
                        row.getLong(1),
                        row.getString(2),
                        row.getString(3),
                        Instant.ofEpochSecond(row.getLong(4)),
                        row.getObject(5) == null ? null : Instant.ofEpochSecond(row.getLong(5))))
                .list();
    }
}
