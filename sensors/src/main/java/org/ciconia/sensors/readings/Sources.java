package org.ciconia.sensors.readings;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import javax.sql.DataSource;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The devices whose history can be read. A revoked device keeps its history. */
@Component
public final class Sources {
    private final JdbcClient db;

    public Sources(DataSource database) {
        db = JdbcClient.create(database);
    }

    /** Real devices come before invented ones, and each group in order of name. */
    public List<Source> of(Source.Kind kind) {
        return db.sql("SELECT mac, name, invented FROM devices WHERE kind = ? ORDER BY invented, name, mac")
                .param(kind.key())
                .query((row, number) -> new Source(row.getString(1), kind, row.getString(2), row.getBoolean(3)))
                .list();
    }

    /** People write a MAC address in either case, and with colons, dashes, dots or nothing between its digits. */
    public Optional<Source> find(Source.Kind kind, String mac) {
        return of(kind).stream()
                .filter(source -> digitsOf(source.mac()).equals(digitsOf(mac)))
                .findFirst();
    }

    private static String digitsOf(String mac) {
        return mac.replaceAll("[-:.\\s]", "").toLowerCase(Locale.ROOT);
    }
}
