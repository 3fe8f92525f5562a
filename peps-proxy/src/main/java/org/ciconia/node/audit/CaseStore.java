package org.ciconia.node.audit;

import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.registry.cases.Blame;
import org.ciconia.registry.cases.Case;
import org.ciconia.registry.cases.Cases;
import org.ciconia.web.store.Expiring;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The node's failures, for as long as their details are kept. Every query goes by an index, however long the trail is. */
@Component
public record CaseStore(JdbcClient db, AuditStore trail, FailureDetails details, Clock clock)
        implements Cases, Expiring {
    private static final String SELECT = """
            SELECT c.reference, c.made_at, code, blame, party, requester, responder, coalesce(expected, ''), coalesce(got, '')
            FROM cases c LEFT JOIN failure_details d ON d.reference = c.reference WHERE\s""";

    /** @param requester empty if it is not known, and so is {@code responder} */
    void keep(Refusal refusal, Attribution cause, String requester, String responder) {
        details.keep(refusal);
        db.sql("""
                INSERT INTO cases (reference, made_at, code, blame, party, requester, responder)
                VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING""")
                .params(
                        refusal.reference(),
                        clock.millis(),
                        refusal.error().code(),
                        cause.blame().name(),
                        cause.party(),
                        requester,
                        responder)
                .update();
    }

    @Override
    public Optional<Case> find(String reference) {
        return select("c.reference = ?", List.of(reference)).stream()
                .findFirst()
                .or(() -> trail.firstWith(reference).map(this::recalled));
    }

    @Override
    public List<Case> list(String party, String code, String before) {
        InvalidInput.unless(
                (party + code + before).chars().noneMatch(Character::isISOControl),
                "A party, a code or a reference has no control characters.");
        StringBuilder where = new StringBuilder("1 = 1");
        List<Object> values = new ArrayList<>();
        if (!party.isEmpty()) {
            where.append(" AND party = ?");
            values.add(party);
        }
        if (!code.isEmpty()) {
            where.append(" AND code = ?");
            values.add(code);
        }
        if (!before.isEmpty()) {
            where.append(" AND (c.made_at, c.reference) < ((SELECT made_at FROM cases WHERE reference = ?), ?)");
            values.addAll(List.of(before, before));
        }
        return select(where + " ORDER BY c.made_at DESC, c.reference DESC LIMIT " + PAGE, values);
    }

    @Override
    public void removeExpired() {
        db.sql("DELETE FROM cases WHERE made_at < ?")
                .param(details.keptSince().toEpochMilli())
                .update();
    }

    /** The trail outlasts a case. It also has the references that were shown while the database was down. */
    private Case recalled(AuditRecord entry) {
        AuditRecord.AuditEvent what = entry.what();
        FailureDetails.Detail detail = details.of(what.reference()).orElse(new FailureDetails.Detail("", ""));
        boolean answered = what.event().equals(AuditRecord.AuditEvent.RESPONSE_OUT);
        return new Case(
                what.reference(),
                entry.at(),
                what.outcome().replaceFirst(",.*", ""),
                Blame.UNKNOWN,
                answered ? "" : what.party(),
                answered ? what.party() : "",
                "",
                detail.expected(),
                detail.got());
    }

    private List<Case> select(String condition, List<?> values) {
        return db.sql(SELECT + condition)
                .params(values)
                .query((row, number) -> new Case(
                        row.getString(1),
                        Instant.ofEpochMilli(row.getLong(2)),
                        row.getString(3),
                        Blame.valueOf(row.getString(4)),
                        row.getString(5),
                        row.getString(6),
                        row.getString(7),
                        row.getString(8),
                        row.getString(9)))
                .list();
    }
}
