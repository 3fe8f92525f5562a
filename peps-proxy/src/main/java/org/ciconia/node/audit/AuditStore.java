package org.ciconia.node.audit;

import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.node.audit.AuditRecord.Link;
import org.ciconia.node.identifier.Secrets;
import org.ciconia.web.store.Writes;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** The audit trail's tables. */
@Component
record AuditStore(JdbcClient db, Writes writes, AuditRows rows, TransactionTemplate transaction, Secrets secrets) {
    static final int PAGE = 1000;

    private static final Duration LONGER_THAN_A_LOGIN = Duration.ofDays(1);

    /** The last record that was pruned, and the last that is known to have been written. */
    enum Side {
        START,
        END
    }

    static AuditStore in(DataSource database, Secrets secrets) {
        JdbcClient db = JdbcClient.create(database);
        Writes writes = new Writes(database);
        return new AuditStore(
                db,
                writes,
                new AuditRows(db, writes, new RecordKinds(db, writes)),
                new TransactionTemplate(new JdbcTransactionManager(database)),
                secrets);
    }

    /** Returns a new writer ID. From now on, only that writer can add to the chain. */
    String claim(String instance) {
        String writer = Crypto.randomToken();
        db.sql(
                        "INSERT INTO audit_writers (instance, writer) VALUES (?, ?) ON CONFLICT (instance) DO UPDATE SET writer = excluded.writer")
                .params(instance, writer)
                .update();
        return writer;
    }

    boolean stillWrites(String writer) {
        return db.sql("SELECT 1 FROM audit_writers WHERE writer = ?")
                .param(writer)
                .query(Integer.class)
                .optional()
                .isPresent();
    }

    List<String> instances() {
        return db.sql("SELECT instance FROM audit_seals UNION SELECT DISTINCT instance FROM audit ORDER BY 1")
                .query((row, number) -> row.getString(1))
                .list();
    }

    List<String> sealedInstances() {
        return db.sql("SELECT DISTINCT instance FROM audit_seals")
                .query((row, number) -> row.getString(1))
                .list();
    }

    /** The records of the next rows, row by row. */
    List<List<AuditRecord>> rowsAfter(String instance, long after, int most) {
        return rows.select("instance = ? AND seq > ? ORDER BY seq LIMIT ?", instance, after, most);
    }

    List<AuditRecord> chain(String instance, long after, int mostRows) {
        return rowsAfter(instance, after, mostRows).stream()
                .flatMap(List::stream)
                .toList();
    }

    Optional<Link> last(String instance) {
        return select("instance = ? ORDER BY seq DESC LIMIT 1", instance).stream()
                .map(AuditRecord::link)
                .max(Comparator.comparing(Link::seq));
    }

    /** One page in order of time, from just after this place in it. */
    List<AuditRecord> between(Instant from, String instance, long seq, Instant to) {
        return select(
                        "made_at >= ? AND made_at < ? AND (made_at, instance, seq) > (?, ?, ?) ORDER BY made_at, instance, seq LIMIT "
                                + PAGE,
                        from.toEpochMilli(),
                        to.toEpochMilli(),
                        from.toEpochMilli(),
                        instance,
                        seq)
                .stream()
                // The last page may have ended inside a row.
                .filter(entry -> !(entry.instance().equals(instance)
                        && entry.seq() <= seq
                        && entry.at().toEpochMilli() == from.toEpochMilli()))
                .limit(PAGE)
                .toList();
    }

    Optional<AuditRecord> firstWith(String reference) {
        return select("reference = ? AND reference <> '' LIMIT " + PAGE, reference).stream()
                .min(Comparator.comparing(AuditRecord::at));
    }

    /** The records that bear this reference, and the other records of the same logins. */
    List<AuditRecord> withReference(String reference) {
        return select("reference = ? AND reference <> '' LIMIT " + PAGE, reference).stream()
                .flatMap(found -> found.what().login().isEmpty()
                        ? Stream.of(found)
                        : select(
                                "login = ? AND made_at BETWEEN ? AND ? ORDER BY made_at, seq",
                                found.what().login(),
                                found.at().minus(LONGER_THAN_A_LOGIN).toEpochMilli(),
                                found.at().toEpochMilli())
                                .stream())
                .distinct()
                .toList();
    }

    /** Empty also if the seal was not made with our key. */
    Optional<Link> sealed(String instance, Side side) {
        return db.sql("SELECT seq, mac, seal FROM audit_seals WHERE instance = ? AND side = ?")
                .params(instance, side.name())
                .query((row, number) ->
                        Map.entry(new Link(row.getLong("seq"), row.getString("mac")), row.getString("seal")))
                .optional()
                .filter(found -> found.getValue().equals(sealOf(instance, side, found.getKey())))
                .map(Map.Entry::getKey);
    }

    void seal(String instance, Side side, Link link) {
        db.sql(
                        "INSERT INTO audit_seals (instance, side, seq, mac, seal) VALUES (?, ?, ?, ?, ?) ON CONFLICT (instance, side) DO UPDATE SET seq = excluded.seq, mac = excluded.mac, seal = excluded.seal WHERE excluded.seq >= audit_seals.seq")
                .params(instance, side.name(), link.seq(), link.mac(), sealOf(instance, side, link))
                .update();
    }

    /** The lower bound spares PostgreSQL a walk over all the rows that it has deleted since its last vacuum. */
    void prune(String instance, Link after, Link last) {
        transaction.executeWithoutResult(status -> {
            seal(instance, Side.START, last);
            db.sql("DELETE FROM audit WHERE instance = ? AND seq > ? AND seq <= ?")
                    .params(instance, after.seq(), last.seq())
                    .update();
        });
    }

    private String sealOf(String instance, Side side, Link link) {
        return secrets.audit().hex(List.of("seal", instance, side.name(), String.valueOf(link.seq()), link.mac()));
    }

    private List<AuditRecord> select(String condition, Object... values) {
        return rows.select(condition, values).stream().flatMap(List::stream).toList();
    }
}
