package org.ciconia.web.health;

import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.File;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.time.Clock;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.web.settings.ServerSettings;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.core.env.Environment;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Knows whether the database takes writes, by making one every second. No request ever waits for the answer. */
@Component
public final class DatabaseWatch implements ReadinessCheck, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(DatabaseWatch.class);
    private static final long PATIENCE = Duration.ofSeconds(5).toNanos();

    /** A login writes more than the probe does, so the disk counts as full a little before the probe would fail. */
    private static final long LEAST_FREE_BYTES = 8 << 20;

    /** SQL's classes for a lost connection, a lack of disk or memory, a shutdown, an I/O error and a read-only standby. */
    private static final Pattern OUTAGE_STATES = Pattern.compile("(08|53|57|58)...|25006");

    /** SQLite's codes for a file that is locked, read-only, unreadable, full or absent. */
    private static final Set<Integer> OUTAGE_CODES = Set.of(5, 8, 10, 13, 14);

    private final JdbcClient db;
    private final Clock clock;
    private final Optional<File> file;

    /** The probe has its own thread, so that no slow scheduled task can make a healthy database look dead. */
    private final ScheduledExecutorService prober = Executors.newSingleThreadScheduledExecutor();

    private volatile @Nullable String fault;
    private volatile @Nullable Long probingSince;

    @SuppressWarnings("FutureReturnValueIgnored") // The probe reports its own failures.
    DatabaseWatch(
            JdbcClient db,
            Clock clock,
            ServerSettings server,
            Environment environment,
            PrometheusMeterRegistry metrics) {
        this.db = db;
        this.clock = clock;
        this.file = Optional.ofNullable(server.database())
                .filter(named ->
                        environment.getProperty("spring.datasource.url", "").isEmpty());
        metrics.gauge("ciconia.database.up", this, watch -> watch.isUp() ? 1 : 0);
        prober.scheduleWithFixedDelay(this::probe, 0, 1, TimeUnit.SECONDS);
    }

    /** Whether this is the database's trouble, and not a fault in one statement. */
    public static boolean isOutage(Throwable thrown) {
        return Stream.iterate(thrown, Objects::nonNull, Throwable::getCause)
                .anyMatch(cause -> cause instanceof SQLTransientConnectionException
                        || (cause instanceof SQLException sql
                                && (sql.getSQLState() == null
                                        ? OUTAGE_CODES.contains(sql.getErrorCode() & 0xFF)
                                        : OUTAGE_STATES
                                                .matcher(sql.getSQLState())
                                                .matches())));
    }

    public boolean isUp() {
        return whyNotReady().isEmpty();
    }

    @Override
    public Optional<String> whyNotReady() {
        Long since = probingSince;
        return Optional.ofNullable(
                since != null && System.nanoTime() - since > PATIENCE ? "database-unavailable" : fault);
    }

    /** Until our next write succeeds, requests are turned away without trying. */
    public void failed(Throwable outage) {
        down(
                "database-unavailable",
                NestedExceptionUtils.getMostSpecificCause(outage).toString());
    }

    @Override
    public void close() {
        prober.shutdownNow();
    }

    private void probe() {
        if (file.filter(found -> found.getUsableSpace() < LEAST_FREE_BYTES).isPresent()) {
            down(
                    "disk-full",
                    "Less than " + (LEAST_FREE_BYTES >> 20) + " MiB is free for " + file.get() + ", or it is gone.");
            return;
        }
        probingSince = System.nanoTime();
        try {
            db.sql("UPDATE heartbeat SET written_at = ?").param(clock.millis()).update();
            if (fault != null) {
                LOG.info("The database takes writes again");
            }
            fault = null;
        } catch (RuntimeException e) {
            failed(e);
        } finally {
            probingSince = null;
        }
    }

    private void down(String reason, String detail) {
        if (fault == null) {
            LOG.error("Nobody can sign in: {}. {}", reason, Refusal.oneLine(detail));
        }
        fault = reason;
    }
}
