package org.ciconia.sensors.simulate;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumSet;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.ciconia.sensors.device.Directory;
import org.ciconia.sensors.device.Kind;
import org.ciconia.sensors.device.Mac;
import org.ciconia.sensors.device.Quantity;
import org.ciconia.sensors.readings.QuarterHours;
import org.ciconia.sensors.readings.Readings;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.context.SmartLifecycle;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Invented devices with a history. They are complete before the first request, and get a reading each quarter hour. */
@Component
@ConditionalOnBooleanProperty("sensors.simulate")
final class Simulation implements SmartLifecycle {
    private static final Logger LOG = LoggerFactory.getLogger(Simulation.class);
    private static final Duration HISTORY = Duration.ofDays(400);
    private static final String STATION = "123";
    private static final List<String> ROOMS = List.of("Athens, office", "Athens, library", "Athens, archive");

    private final JdbcClient db;
    private final Readings readings;
    private final Directory directory;
    private final Clock clock;
    private @Nullable ScheduledExecutorService timer;

    Simulation(DataSource database, Readings readings, Directory directory, Clock clock) {
        db = JdbcClient.create(database);
        this.readings = readings;
        this.directory = directory;
        this.clock = clock;
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // The task reports its own failures.
    public void start() {
        catchUp();
        timer = Executors.newSingleThreadScheduledExecutor(task -> new Thread(task, "simulation"));
        timer.scheduleWithFixedDelay(this::catchUpOrWarn, 1, 1, TimeUnit.MINUTES);
    }

    void catchUp() {
        Instant current = QuarterHours.startOf(clock.instant());
        if (claim(STATION, Kind.STATION, "Athens, roof")) {
            Stream<Instant> ended = missing("station_summaries", STATION, current.minus(QuarterHours.LENGTH));
            readings.addSummaries(STATION, ended.map(InventedClimate::weather).toList());
        }
        IntStream.range(0, ROOMS.size()).forEach(room -> {
            String mac = String.valueOf(201 + room);
            if (claim(mac, Kind.MOTE, ROOMS.get(room))) {
                Stream<Instant> times = missing("mote_readings", mac, current);
                readings.addReadings(
                        mac, times.map(time -> InventedClimate.room(room, time)).toList());
                directory.heardMote(new Mac(mac), EnumSet.allOf(Quantity.class));
            }
        });
    }

    private void catchUpOrWarn() {
        try {
            catchUp();
        } catch (RuntimeException e) {
            LOG.warn("The invented readings could not be stored, and will be tried again: {}", e.toString());
        }
    }

    /** False if a real device has this mac, since that must never get invented readings. */
    private boolean claim(String mac, Kind kind, String name) {
        db.sql("INSERT INTO devices (mac, kind, name, invented) VALUES (?, ?, ?, TRUE) ON CONFLICT DO NOTHING")
                .params(mac, kind.word(), name)
                .update();
        return db.sql("SELECT invented FROM devices WHERE mac = ?")
                .param(mac)
                .query(Boolean.class)
                .single();
    }

    private Stream<Instant> missing(String table, String mac, Instant last) {
        long newest = db.sql("SELECT COALESCE(MAX(time), 0) FROM " + table + " WHERE mac = ?")
                .param(mac)
                .query(Long.class)
                .single();
        Instant stored =
                Instant.ofEpochSecond(Math.max(newest, last.minus(HISTORY).getEpochSecond()));
        return Stream.iterate(
                QuarterHours.startOf(stored).plus(QuarterHours.LENGTH),
                time -> !time.isAfter(last),
                time -> time.plus(QuarterHours.LENGTH));
    }

    @Override
    public void stop() {
        if (timer != null) {
            timer.shutdownNow();
            timer = null;
        }
    }

    @Override
    public boolean isRunning() {
        return timer != null;
    }

    /** Before the web server. */
    @Override
    public int getPhase() {
        return 0;
    }
}
