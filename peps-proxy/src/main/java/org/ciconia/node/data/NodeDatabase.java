package org.ciconia.node.data;

import java.sql.SQLException;
import java.util.concurrent.TimeUnit;
import org.ciconia.web.settings.Settings;
import org.ciconia.web.store.DatabaseGuard;
import org.flywaydb.core.Flyway;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.core.env.Environment;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Lets an instance start only on the node's own data, outside a restore, and under a name that no other one has. */
@Component
public final class NodeDatabase implements DatabaseGuard, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(NodeDatabase.class);

    private final Storage storage;
    private final Marker marker;
    private final boolean hadOne;
    private final Locks locks;
    private boolean locked = true;

    public NodeDatabase(Environment environment) {
        storage = new Storage(Binder.get(environment));
        marker = Marker.of(storage);
        // The marker is read before the database, because another instance's first start writes them in the other
        // order.
        hadOne = marker.exists() || hasTracesOfSqlite();
        refuseIfLost(storage.lacksFile());
        locks = storage.locks();
    }

    @Override
    public void beforeMigrating(Flyway flyway) {
        // Flyway waits for a database that is still starting.
        flyway.info();
        Settings.check(
                locks.take(Locks.DATABASE, true),
                "A restore of " + storage.name() + " is under way. Start the node when it has ended");
        try {
            refuseIfLost(storage.isEmpty());
        } catch (SQLException e) {
            throw new IllegalStateException("Cannot read " + storage.name(), e);
        }
    }

    @Override
    public void afterMigrating() {
        marker.leave();
    }

    /** Returns the name, once it is ours for as long as we run. */
    public String reserveChain(String instance) {
        Settings.check(
                locks.take("chain " + instance, false),
                "Another running instance writes the audit chain '" + instance
                        + "'. Stop it, or give each instance its own ciconia.audit.instance");
        return instance;
    }

    /** A restart of PostgreSQL drops every lock, so they are taken again. */
    @Scheduled(fixedDelay = 1, timeUnit = TimeUnit.SECONDS)
    void keepLocks() {
        boolean kept = locks.keep();
        if (locked && !kept) {
            LOG.warn("This instance lost its locks with its connection, and another process has them");
        }
        locked = kept;
    }

    @Override
    public void close() {
        locks.close();
    }

    /** Earlier releases left no marker. A leftover SQLite file or log still shows that there was a database. */
    private boolean hasTracesOfSqlite() {
        return storage.sqlite()
                .map(file -> storage.lacksFile()
                        && Storage.beside(file, "-wal").toFile().length() > 0)
                .orElseGet(() -> !storage.demo()
                        && storage.namedFile()
                                .filter(file -> file.toFile().length() > 0)
                                .isPresent());
    }

    private void refuseIfLost(boolean empty) {
        Settings.check(
                !(hadOne && empty),
                "This node has had a database, but " + storage.name() + " is missing or empty. Put it back, or run"
                        + " 'ciconia restore FILE' with a backup. To give up its parties and its audit trail, run"
                        + " 'ciconia start-afresh'");
    }
}
