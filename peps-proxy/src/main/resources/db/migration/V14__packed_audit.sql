-- The records of one step of a login share a row. Its seq is that of the last, and its other texts are empty, apart from login.
ALTER TABLE audit ADD COLUMN packed BYTEA;

-- The texts that many packed records have in common. The id is a hash of them.
CREATE TABLE audit_kinds (
    id        BIGINT PRIMARY KEY,
    event     TEXT NOT NULL,
    party     TEXT NOT NULL,
    entity_id TEXT NOT NULL,
    outcome   TEXT NOT NULL
);
