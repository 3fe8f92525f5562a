package org.ciconia.node.data;

import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Moves the rows of any table, a few at a time, in values that mean the same to SQLite and PostgreSQL. */
public final class Rows {
    private static final int FETCHED_ROWS = 32;
    private static final int BATCH_BYTES = 1 << 20;

    private Rows() {}

    /** Gets each table's rows after its name. */
    public interface Sink {
        void table(String name, List<String> columns) throws IOException, SQLException;

        void row(List<@Nullable Object> values) throws IOException, SQLException;
    }

    public static long count(Connection connection, String table) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet found = statement.executeQuery("SELECT count(*) FROM " + quoted(table))) {
            found.next();
            return found.getLong(1);
        }
    }

    public static void read(Connection connection, String table, Sink sink) throws IOException, SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.setFetchSize(FETCHED_ROWS);
            try (ResultSet rows = statement.executeQuery("SELECT * FROM " + quoted(table))) {
                List<String> columns = new ArrayList<>();
                for (int i = 1; i <= rows.getMetaData().getColumnCount(); i++) {
                    columns.add(rows.getMetaData().getColumnName(i));
                }
                sink.table(table, columns);
                while (rows.next()) {
                    List<@Nullable Object> values = new ArrayList<>();
                    for (int i = 1; i <= columns.size(); i++) {
                        values.add(rows.getObject(i));
                    }
                    sink.row(values);
                }
            }
        }
    }

    /** Later tables go first, as they may refer to earlier ones. */
    public static void empty(Connection connection, List<String> tables) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            for (int i = tables.size() - 1; i >= 0; i--) {
                statement.executeUpdate("DELETE FROM " + quoted(tables.get(i)));
            }
        }
    }

    private static String quoted(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    /** Inserts what it gets. The last rows are written when it is closed. */
    public static final class Inserter implements Sink, AutoCloseable {
        private final Connection connection;
        private final List<Integer> types = new ArrayList<>();
        private @Nullable PreparedStatement insert;
        private long waitingBytes;

        public Inserter(Connection connection) {
            this.connection = connection;
        }

        @Override
        public void table(String name, List<String> columns) throws SQLException {
            close();
            String names = columns.stream().map(Rows::quoted).collect(Collectors.joining(", "));
            types.clear();
            try (Statement statement = connection.createStatement();
                    ResultSet none = statement.executeQuery("SELECT " + names + " FROM " + quoted(name) + " LIMIT 0")) {
                ResultSetMetaData shape = none.getMetaData();
                for (int i = 1; i <= columns.size(); i++) {
                    types.add(shape.getColumnType(i));
                }
            }
            insert = connection.prepareStatement("INSERT INTO " + quoted(name) + " (" + names + ") VALUES ("
                    + String.join(", ", Collections.nCopies(columns.size(), "?")) + ")");
        }

        @Override
        public void row(List<@Nullable Object> values) throws SQLException {
            PreparedStatement statement = Objects.requireNonNull(insert);
            for (int i = 0; i < values.size(); i++) {
                Object value = values.get(i);
                // SQLite keeps a truth value as a number, and PostgreSQL takes no number for one.
                statement.setObject(
                        i + 1,
                        types.get(i) == Types.BIT && value instanceof Number flag ? flag.intValue() != 0 : value);
                waitingBytes += 64 + sizeOf(value);
            }
            statement.addBatch();
            if (waitingBytes > BATCH_BYTES) {
                statement.executeBatch();
                waitingBytes = 0;
            }
        }

        @Override
        public void close() throws SQLException {
            try (PreparedStatement last = insert) {
                insert = null;
                if (last != null) {
                    last.executeBatch();
                }
            }
        }

        private static int sizeOf(@Nullable Object value) {
            if (value instanceof String text) {
                return text.length();
            }
            return value instanceof byte[] bytes ? bytes.length : 0;
        }
    }
}
