package org.ciconia.registry.party;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.identity.party.PartyKind;
import org.ciconia.identity.problem.Finding;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.registry.protocol.Protocols;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import tools.jackson.databind.json.JsonMapper;

/** The registry's tables. */
@Component
public final class PartyStore {
    private final JdbcClient db;
    private final JsonMapper json;
    private final Clock clock;
    private final Protocols protocols;
    /** The rows by their hash, so that a change to one of thousands of parties parses only one document. */
    private volatile Map<String, Registration> parsed = Map.of();

    private volatile long parsedVersion = -1;

    PartyStore(JdbcClient db, JsonMapper json, Clock clock, Protocols protocols) {
        this.protocols = protocols;
        this.db = db;
        this.json = json;
        this.clock = clock;
    }

    /**
     * A registration as JSON. These names are part of the stored format.
     *
     * @param asPublished for each document, what was found in it before its entity was picked; absent in older rows
     */
    record State(
            Map<String, Object> definition,
            List<byte[]> documents,
            @Nullable List<List<Finding>> asPublished,
            String namespace,
            boolean removed) {}

    public record Revision(Instant at, String actor, String action, Registration registration) {}

    public record Fetch(
            @Nullable Instant succeededAt, @Nullable String error) {}

    /** In the order in which they were first added. */
    public List<Registration> live() {
        long version = version();
        Map<String, Registration> rows = new LinkedHashMap<>();
        db.sql("SELECT version, state FROM parties ORDER BY position").query(row -> {
            String hash = row.getInt("version") + Crypto.sha256Hex(row.getString("state"));
            Registration known = parsed.get(hash);
            rows.put(hash, known == null ? read(row, "state") : known);
        });
        parsed = rows;
        parsedVersion = version;
        return rows.values().stream()
                .filter(registration -> !registration.removed())
                .toList();
    }

    /** The last version of each party that was removed, the most recent first. */
    public List<Revision> removed() {
        return Stream.of(PartyKind.values())
                .flatMap(this::everRegistered)
                .filter(Registration::removed)
                .map(party -> revision(party.name(), party.version()))
                .sorted(Comparator.comparing(Revision::at).reversed())
                .toList();
    }

    /** Every party of this kind, also those that were removed, in the order in which they were first added. */
    Stream<Registration> everRegistered(PartyKind kind) {
        if (version() != parsedVersion) {
            live();
        }
        return parsed.values().stream().filter(party -> party.definition().kind() == kind);
    }

    long version() {
        return db.sql("SELECT registry_version FROM deployment")
                .query(Long.class)
                .single();
    }

    /** Call it first in a transaction. It locks a row, so every other instance's change waits for that transaction to end. */
    void beginChange() {
        db.sql("UPDATE deployment SET registry_version = registry_version + 1").update();
    }

    public Registration require(String name) {
        Registration latest = requireEver(name);
        if (latest.removed()) {
            throw new InvalidInput(
                    "party-unknown", "There is no party named " + name + ". It was removed, and can be restored.");
        }
        return latest;
    }

    /** Also finds a party that was removed. */
    public Registration requireEver(String name) {
        return latest(name)
                .orElseThrow(() ->
                        new InvalidInput("party-unknown", "There is no party named " + Refusal.oneLine(name) + "."));
    }

    /** Newest first. */
    public List<Revision> history(String name) {
        return db.sql(
                        "SELECT version, made_at, actor, action, state FROM party_changes WHERE name = ? ORDER BY version DESC")
                .param(name)
                .query((row, number) -> revisionIn(row))
                .list();
    }

    public Revision revision(String name, int version) {
        return db.sql("SELECT version, made_at, actor, action, state FROM party_changes WHERE name = ? AND version = ?")
                .params(name, version)
                .query((row, number) -> revisionIn(row))
                .optional()
                .orElseThrow(() -> new InvalidInput(
                        "version-unknown", Refusal.oneLine(name) + " has no version " + version + "."));
    }

    public Fetch lastFetch(String name) {
        return db.sql("SELECT fetched_at, fetch_error FROM parties WHERE name = ?")
                .param(name)
                .query((row, number) -> new Fetch(
                        row.getLong("fetched_at") == 0 ? null : Instant.ofEpochMilli(row.getLong("fetched_at")),
                        row.getString("fetch_error")))
                .single();
    }

    /** What the settings said at the last start, by name. */
    Map<String, Registration> declared() {
        return db
                .sql("SELECT version, declared FROM parties WHERE declared IS NOT NULL")
                .query((row, number) -> read(row, "declared"))
                .list()
                .stream()
                .collect(Collectors.toMap(Registration::name, registration -> registration));
    }

    public boolean isDeclared(String name) {
        String sql = "SELECT 1 FROM parties WHERE name = ? AND declared IS NOT NULL";
        return db.sql(sql).param(name).query(Integer.class).optional().isPresent();
    }

    Optional<Registration> live(String name) {
        return latest(name).filter(found -> !found.removed());
    }

    /** Zero for a name that has never been used. */
    int versionOf(String name) {
        return latest(name).map(Registration::version).orElse(0);
    }

    /** Also finds a party that was removed. */
    Optional<Registration> latest(String name) {
        return db.sql("SELECT version, state FROM parties WHERE name = ?")
                .param(name)
                .query((row, number) -> read(row, "state"))
                .optional();
    }

    /** Returns false if the version before it is no longer the latest. */
    boolean append(Registration next, String actor, String action) {
        String state = json.writeValueAsString(next.state());
        int changed = next.version() == 1
                ? db.sql(
                                "INSERT INTO parties (name, position, version, state) VALUES (?, (SELECT count(*) FROM parties), 1, ?) ON CONFLICT DO NOTHING")
                        .params(next.name(), state)
                        .update()
                : db.sql("UPDATE parties SET version = ?, state = ? WHERE name = ? AND version = ?")
                        .params(next.version(), state, next.name(), next.version() - 1)
                        .update();
        if (changed == 1) {
            db.sql(
                            "INSERT INTO party_changes (name, version, made_at, actor, action, state, audit_due) VALUES (?, ?, ?, ?, ?, ?, 0)")
                    .params(next.name(), next.version(), clock.millis(), actor, action, state)
                    .update();
        }
        return changed == 1;
    }

    /** Stores a newer copy of the same metadata without a new version, because nothing has changed for anyone. */
    boolean renew(Registration next) {
        return db.sql("UPDATE parties SET state = ? WHERE name = ? AND version = ?")
                        .params(json.writeValueAsString(next.state()), next.name(), next.version() - 1)
                        .update()
                == 1;
    }

    void declare(String name, @Nullable Registration declared) {
        db.sql("UPDATE parties SET declared = ? WHERE name = ?")
                .param(declared == null ? null : json.writeValueAsString(declared.state()))
                .param(name)
                .update();
    }

    Optional<String> namespaceOf(String entityId) {
        return db.sql("SELECT namespace FROM namespaces WHERE entity_id = ?")
                .param(entityId)
                .query(String.class)
                .optional();
    }

    void keepNamespace(String entityId, String namespace) {
        db.sql("INSERT INTO namespaces (entity_id, namespace) VALUES (?, ?) ON CONFLICT DO NOTHING")
                .params(entityId, namespace)
                .update();
    }

    List<String> dueForFetching() {
        return db.sql("SELECT name FROM parties WHERE fetch_due <= ?")
                .param(clock.millis())
                .query((row, number) -> row.getString("name"))
                .list();
    }

    /** @param due absent for a party that has no URL */
    void planFetch(String name, @Nullable Instant due) {
        db.sql("UPDATE parties SET fetch_due = ? WHERE name = ?")
                .param(due == null ? null : due.toEpochMilli())
                .param(name)
                .update();
    }

    /** The last fetch says nothing about another URL. */
    void forgetFetch(String name) {
        db.sql("UPDATE parties SET fetch_error = NULL, fetched_at = NULL WHERE name = ?")
                .param(name)
                .update();
    }

    /** @param error absent for a success */
    void noteFetch(String name, @Nullable String error) {
        db.sql("UPDATE parties SET fetch_error = ?, fetched_at = coalesce(?, fetched_at) WHERE name = ?")
                .param(error)
                .param(error == null ? clock.millis() : null)
                .param(name)
                .update();
    }

    private Revision revisionIn(ResultSet row) throws SQLException {
        return new Revision(
                Instant.ofEpochMilli(row.getLong("made_at")),
                row.getString("actor"),
                row.getString("action"),
                read(row, "state"));
    }

    private Registration read(ResultSet row, String column) throws SQLException {
        return Registration.of(
                json.readValue(row.getString(column), State.class), row.getInt("version"), false, protocols);
    }
}
