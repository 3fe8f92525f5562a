package org.ciconia.sensors.query;

import java.util.List;
import javax.sql.DataSource;
import org.ciconia.sensors.device.Kind;
import org.ciconia.sensors.device.Mac;
import org.ciconia.sensors.text.Problem;
import org.springframework.http.HttpStatus;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The devices whose history can be read. A revoked device keeps its history. */
@Component
public final class Sources {
    private static final String OF_KIND = "SELECT mac, name, invented FROM devices WHERE kind = ? ";
    private static final RowMapper<Source> SOURCE =
            (row, number) -> new Source(row.getString(1), row.getString(2), row.getBoolean(3));

    private final JdbcClient db;

    Sources(DataSource database) {
        db = JdbcClient.create(database);
    }

    /** Real devices come before invented ones, and each group in order of name. */
    public List<Source> all(Kind kind) {
        return db.sql(OF_KIND + "ORDER BY invented, name, mac")
                .param(kind.word())
                .query(SOURCE)
                .list();
    }

    public Source named(Kind kind, String typed) {
        Mac mac = Mac.parse(typed).orElseThrow(() -> Problem.badRequest("mac-unreadable", typed));
        return db.sql(OF_KIND + "AND mac = ?")
                .params(kind.word(), mac.text())
                .query(SOURCE)
                .optional()
                .orElseThrow(() -> new Problem(HttpStatus.NOT_FOUND, kind.word() + "-unknown", typed));
    }
}
