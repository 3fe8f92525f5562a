package org.ciconia.web.store;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import javax.sql.DataSource;
import org.ciconia.identity.problem.Refusal;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/** Changes the database. The statements of one step go to PostgreSQL in one round trip, which costs more than a statement does. */
@Component
public final class Writes {
    private record Write(
            String sql,
            List<@Nullable Object> values,
            @Nullable Supplier<Refusal> ifNoRow) {}

    private static final ThreadLocal<List<Write>> GATHERED = new ThreadLocal<>();

    private final JdbcTemplate jdbc;

    public Writes(DataSource database) {
        this.jdbc = new JdbcTemplate(database);
    }

    public void run(String sql, @Nullable Object... values) {
        add(new Write(sql, Arrays.asList(values), null));
    }

    /** For a statement that must change a row. Inside {@link #together}, the refusal comes only at its end. */
    public void require(Supplier<Refusal> otherwise, String sql, @Nullable Object... values) {
        add(new Write(sql, Arrays.asList(values), otherwise));
    }

    /** Holds this thread's writes back until the work is done. Call it inside a transaction, so that a refusal undoes them all. */
    public void together(Runnable work) {
        List<Write> all = new ArrayList<>();
        GATHERED.set(all);
        try {
            work.run();
        } finally {
            GATHERED.remove();
        }
        send(all);
    }

    private void add(Write write) {
        Optional.ofNullable(GATHERED.get()).ifPresentOrElse(all -> all.add(write), () -> send(List.of(write)));
    }

    private void send(List<Write> all) {
        jdbc.execute((Connection connection) -> {
            // SQLite runs only the first of several statements, and has no round trip to save.
            int most = connection.getMetaData().getDatabaseProductName().equals("PostgreSQL") ? all.size() : 1;
            for (int first = 0; first < all.size(); first += most) {
                send(all.subList(first, first + most), connection);
            }
            return all;
        });
    }

    private static void send(List<Write> some, Connection connection) throws SQLException {
        try (PreparedStatement statement =
                connection.prepareStatement(some.stream().map(Write::sql).collect(Collectors.joining(";")))) {
            int index = 1;
            for (Write write : some) {
                for (Object value : write.values()) {
                    statement.setObject(index++, value);
                }
            }
            statement.execute();
            for (Write write : some) {
                Supplier<Refusal> refusal = write.ifNoRow();
                if (refusal != null && statement.getUpdateCount() < 1) {
                    throw refusal.get();
                }
                statement.getMoreResults();
            }
        }
    }
}
