-- Version numbers are shared by all servers. Times are milliseconds since 1970, UTC.

CREATE TABLE deployment (
    id   INTEGER PRIMARY KEY CHECK (id = 1),
    demo BOOLEAN NOT NULL,
    -- One more at each change to the parties. Every instance watches it.
    registry_version BIGINT NOT NULL DEFAULT 0
);

CREATE TABLE parties (
    name        TEXT PRIMARY KEY,
    position    INTEGER NOT NULL,
    version     INTEGER NOT NULL,
    state       TEXT    NOT NULL,
    -- What the settings said of it at the last start, if they list it.
    declared    TEXT,
    fetch_due   BIGINT,
    fetched_at  BIGINT,
    fetch_error TEXT
);

CREATE TABLE party_changes (
    name    TEXT    NOT NULL,
    version INTEGER NOT NULL,
    made_at BIGINT  NOT NULL,
    actor   TEXT    NOT NULL,
    action  TEXT    NOT NULL,
    state   TEXT    NOT NULL,
    PRIMARY KEY (name, version)
);

-- Identifiers derive from an IdP's namespace, so no row is ever changed or deleted.
CREATE TABLE namespaces (
    entity_id TEXT PRIMARY KEY,
    namespace TEXT NOT NULL
);

CREATE TABLE party_outcomes (
    party   TEXT   NOT NULL,
    hour    BIGINT NOT NULL,
    outcome TEXT   NOT NULL,
    logins  BIGINT NOT NULL,
    PRIMARY KEY (party, hour, outcome)
);

-- Administrators' sessions, links to test logins and their reports.
CREATE TABLE tickets (
    hash       TEXT PRIMARY KEY,
    content    TEXT   NOT NULL,
    expires_at BIGINT NOT NULL
);

CREATE TABLE logins (
    handle       TEXT PRIMARY KEY,
    version      INTEGER NOT NULL,
    browser_hash TEXT    NOT NULL,
    -- The ID of our request, while its answer is awaited.
    awaited      TEXT UNIQUE,
    state        TEXT    NOT NULL,
    expires_at   BIGINT  NOT NULL
);

CREATE TABLE seen_messages (
    -- Of the issuer and the ID together.
    hash       TEXT PRIMARY KEY,
    expires_at BIGINT NOT NULL
);
