-- Times are seconds since 1970 in UTC. An invented device has no row here.
CREATE TABLE device_access (
    mac TEXT PRIMARY KEY REFERENCES devices (mac),
    -- SHA-256 of the key, or NULL once it is revoked.
    key_hash TEXT,
    -- DTLS needs the key itself, so a mote's is kept as well.
    shared_key TEXT,
    last_seen BIGINT,
    -- What the station's agent last said of itself, as JSON.
    agent_status TEXT
);

CREATE TABLE mote_sensors (
    mac TEXT NOT NULL REFERENCES devices (mac),
    quantity TEXT NOT NULL,
    PRIMARY KEY (mac, quantity)
);

CREATE TABLE station_commands (
    mac TEXT NOT NULL REFERENCES devices (mac),
    id BIGINT NOT NULL,
    command TEXT NOT NULL,
    state TEXT NOT NULL CHECK (state IN ('queued', 'written', 'refused')),
    queued_at BIGINT NOT NULL,
    finished_at BIGINT,
    PRIMARY KEY (mac, id)
);
