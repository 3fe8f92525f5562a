package org.ciconia.node.audit;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.node.audit.AuditRecord.AuditEvent;
import org.ciconia.web.store.Writes;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Turns records into rows of the audit table, and back. A row holds one record as text, or a {@link PackedStep}. */
@Component
record AuditRows(JdbcClient db, Writes writes, RecordKinds kinds) {
    private static final String COLUMNS =
            "instance, seq, made_at, login, event, party, entity_id, message_id, sha256, outcome, reference, mac";
    private static final String IF_WRITER = " WHERE EXISTS (SELECT 1 FROM audit_writers WHERE writer = ?)";

    private record Row(AuditRecord text, @Nullable PackedStep step) {}

    /** Is refused, and stores nothing, if the chain is no longer this writer's. */
    void insert(List<AuditRecord> step, String writer) {
        if (PackedStep.canHold(step)) {
            insertPacked(step, writer);
        } else {
            step.forEach(entry -> insertText(entry, writer));
        }
    }

    /** Returns the records of each row that meets the condition. */
    List<List<AuditRecord>> select(String condition, Object... values) {
        List<Row> rows = db.sql("SELECT " + COLUMNS + ", packed FROM audit WHERE " + condition)
                .params(values)
                .query((row, number) -> read(row))
                .list();
        Map<Long, RecordKinds.Kind> used = kinds.find(rows.stream()
                .flatMap(row -> Stream.ofNullable(row.step()))
                .flatMap(step -> step.entries().stream())
                .map(PackedStep.Entry::kind)
                .collect(Collectors.toSet()));
        return rows.stream()
                .map(row ->
                        row.step() == null ? List.of(row.text()) : row.step().records(row.text(), used))
                .toList();
    }

    private void insertPacked(List<AuditRecord> step, String writer) {
        step.forEach(entry -> kinds.store(RecordKinds.Kind.of(entry.what())));
        AuditRecord last = step.get(step.size() - 1);
        writes.require(
                AuditRows::takenOver,
                "INSERT INTO audit (" + COLUMNS + ", packed) SELECT ?, ?, ?, ?, '', '', '', '', '', '', '', '', ?"
                        + IF_WRITER,
                last.instance(),
                last.seq(),
                last.at().toEpochMilli(),
                last.what().login(),
                PackedStep.of(step).bytes(),
                writer);
    }

    private void insertText(AuditRecord entry, String writer) {
        List<Object> values = new ArrayList<>(
                List.of(entry.instance(), entry.seq(), entry.at().toEpochMilli()));
        values.addAll(entry.what().fields());
        values.addAll(List.of(entry.mac(), writer));
        writes.require(
                AuditRows::takenOver,
                "INSERT INTO audit (" + COLUMNS + ") SELECT ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?" + IF_WRITER,
                values.toArray());
    }

    private static Refusal takenOver() {
        return new Refusal(ErrorCode.UNAVAILABLE, "an audit chain that no other process has taken over", null);
    }

    /** A row with both forms cannot verify, so that nothing can be written beside a record unnoticed. */
    private static Row read(ResultSet row) throws SQLException {
        AuditEvent what = new AuditEvent(
                row.getString("login"),
                row.getString("event"),
                row.getString("party"),
                row.getString("entity_id"),
                row.getString("message_id"),
                row.getString("sha256"),
                row.getString("outcome"),
                row.getString("reference"));
        AuditRecord text = new AuditRecord(
                row.getString("instance"),
                row.getLong("seq"),
                Instant.ofEpochMilli(row.getLong("made_at")),
                what,
                row.getString("mac"));
        byte[] packed = row.getBytes("packed");
        boolean blank = text.mac().isEmpty() && what.fields().stream().skip(1).allMatch(String::isEmpty);
        return new Row(text, packed == null ? null : blank ? PackedStep.read(packed) : PackedStep.DAMAGED);
    }
}
