package org.ciconia.node.data;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.CannotGetJdbcConnectionException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import org.springframework.jdbc.support.JdbcUtils;

/** PostgreSQL's advisory locks, on a connection of their own. */
final class AdvisoryLocks implements Locks {
    private final DataSource database;
    private final Map<String, Boolean> wanted = new LinkedHashMap<>();
    private @Nullable Connection connection;

    AdvisoryLocks(DataSource database) {
        this.database = database;
    }

    @Override
    public synchronized boolean take(String name, boolean shared) {
        boolean taken = keep() && lock(name, shared);
        if (taken) {
            wanted.put(name, shared);
        }
        return taken;
    }

    @Override
    public synchronized boolean keep() {
        try {
            if (connection != null && connection.isValid(5)) {
                return true;
            }
            close();
            connection = database.getConnection();
            // With these keep-alives, the locks of a machine that has lost power end within 20 seconds, and not after
            // hours.
            session()
                    .sql("SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 3; SET tcp_keepalives_count = 3")
                    .update();
        } catch (SQLException e) {
            throw new CannotGetJdbcConnectionException("The database cannot be reached", e);
        }
        boolean all = wanted.entrySet().stream().allMatch(one -> lock(one.getKey(), one.getValue()));
        if (!all) {
            close();
        }
        return all;
    }

    @Override
    public synchronized void close() {
        JdbcUtils.closeConnection(connection);
        connection = null;
    }

    /** Nodes may share a database, so a lock's name includes the schema. Before the first start, the search path names it. */
    private boolean lock(String name, boolean shared) {
        String schema = session()
                .sql("SELECT coalesce(current_schema(), current_setting('search_path'))")
                .query(String.class)
                .single();
        return session()
                .sql(shared ? "SELECT pg_try_advisory_lock_shared(?)" : "SELECT pg_try_advisory_lock(?)")
                .param(Locks.numberOf(schema + "\n" + name))
                .query(Boolean.class)
                .single();
    }

    private JdbcClient session() {
        return JdbcClient.create(new SingleConnectionDataSource(Objects.requireNonNull(connection), true));
    }
}
