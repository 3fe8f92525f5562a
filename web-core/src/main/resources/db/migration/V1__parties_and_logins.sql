-- Version numbers are shared by all servers. Times are milliseconds since 1970, UTC.

CREATE TABLE deployment (
    id   INTEGER PRIMARY KEY CHECK (id = 1),
    demo BOOLEAN NOT NULL
);

CREATE TABLE parties (
    name       TEXT PRIMARY KEY,
    -- The entityID when first registered. Identifiers derive from it, so no two IdPs may share one.
    namespace  TEXT    NOT NULL,
    is_idp     BOOLEAN NOT NULL,
    enabled    BOOLEAN NOT NULL,
    position   INTEGER NOT NULL,
    definition TEXT    NOT NULL
);

CREATE UNIQUE INDEX idps_by_namespace ON parties (namespace) WHERE is_idp;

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
