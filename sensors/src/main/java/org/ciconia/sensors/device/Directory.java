package org.ciconia.sensors.device;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.ciconia.identity.problem.InvalidInput;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** What is known of each device: its sensors, when it was last heard, and what its agent said. */
@Component
public final class Directory {
    private static final String ENTRIES = """
            SELECT mac, kind, name, invented, key_hash, last_seen, agent_status,
                (SELECT string_agg(quantity, ' ') FROM mote_sensors WHERE mote_sensors.mac = devices.mac) AS sensors
            FROM devices LEFT JOIN device_access USING (mac)
            """;

    private final JdbcClient db;
    private final TransactionTemplate transaction;
    private final Clock clock;

    /** @param state active, revoked or invented */
    public record Entry(
            String mac,
            String kind,
            String name,
            String state,
            List<String> sensors,
            @Nullable Instant lastSeen,
            @Nullable JsonNode agent) {
        public boolean hasKey() {
            return state.equals("active");
        }
    }

    public Directory(DataSource database, Clock clock) {
        db = JdbcClient.create(database);
        transaction = new TransactionTemplate(new DataSourceTransactionManager(database));
        this.clock = clock;
    }

    public List<Entry> all() {
        return db.sql(ENTRIES + "ORDER BY mac")
                .query((row, number) -> entry(row))
                .list();
    }

    public Entry require(Mac mac) {
        return db.sql(ENTRIES + "WHERE mac = ?")
                .param(mac.text())
                .query((row, number) -> entry(row))
                .optional()
                .orElseThrow(() -> new InvalidInput("device-unknown", "There is no device " + mac + "."));
    }

    /** The mote has these sensors and no others. */
    public void register(Mac mac, Set<Quantity> sensors) {
        transaction.executeWithoutResult(status -> {
            db.sql("DELETE FROM mote_sensors WHERE mac = ?").param(mac.text()).update();
            heardMote(mac, sensors);
        });
    }

    /** The mote has at least these sensors. */
    public void heardMote(Mac mac, Set<Quantity> sensors) {
        transaction.executeWithoutResult(status -> {
            db.sql("UPDATE device_access SET last_seen = ? WHERE mac = ?")
                    .params(clock.instant().getEpochSecond(), mac.text())
                    .update();
            sensors.forEach(
                    sensor -> db.sql("INSERT INTO mote_sensors (mac, quantity) VALUES (?, ?) ON CONFLICT DO NOTHING")
                            .params(mac.text(), sensor.word())
                            .update());
        });
    }

    public void heardStation(Mac mac, Object agentStatus) {
        db.sql("UPDATE device_access SET last_seen = ?, agent_status = ? WHERE mac = ?")
                .params(
                        clock.instant().getEpochSecond(),
                        JsonMapper.shared().writeValueAsString(agentStatus),
                        mac.text())
                .update();
    }

    private static Entry entry(ResultSet row) throws SQLException {
        String keyState = row.getString("key_hash") == null ? "revoked" : "active";
        String sensors = row.getString("sensors");
        String agent = row.getString("agent_status");
        return new Entry(
                row.getString("mac"),
                row.getString("kind"),
                row.getString("name"),
                row.getBoolean("invented") ? "invented" : keyState,
                sensors == null
                        ? List.of()
                        : Stream.of(sensors.split(" ")).sorted().toList(),
                row.getObject("last_seen") == null ? null : Instant.ofEpochSecond(row.getLong("last_seen")),
                agent == null ? null : JsonMapper.shared().readTree(agent));
    }
}
