-- Which secrets this database was begun with. The secrets cannot be worked out from these.
CREATE TABLE fingerprints (
    purpose     TEXT PRIMARY KEY,
    fingerprint TEXT NOT NULL
);

CREATE TABLE audit (
    instance   TEXT   NOT NULL,
    seq        BIGINT NOT NULL,
    made_at    BIGINT NOT NULL,
    login      TEXT   NOT NULL,
    event      TEXT   NOT NULL,
    party      TEXT   NOT NULL,
    entity_id  TEXT   NOT NULL,
    message_id TEXT   NOT NULL,
    sha256     TEXT   NOT NULL,
    outcome    TEXT   NOT NULL,
    reference  TEXT   NOT NULL,
    mac        TEXT   NOT NULL,
    PRIMARY KEY (instance, seq)
);
CREATE INDEX audit_by_time ON audit (made_at);
CREATE INDEX audit_by_reference ON audit (reference) WHERE reference <> '';

-- Where each instance's chain starts and ends, under the same key as its records.
CREATE TABLE audit_seals (
    instance TEXT   NOT NULL,
    side     TEXT   NOT NULL,
    seq      BIGINT NOT NULL,
    mac      TEXT   NOT NULL,
    seal     TEXT   NOT NULL,
    PRIMARY KEY (instance, side)
);
