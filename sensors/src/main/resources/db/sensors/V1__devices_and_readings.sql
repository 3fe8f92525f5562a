CREATE TABLE devices (
    mac TEXT PRIMARY KEY,
    kind TEXT NOT NULL CHECK (kind IN ('station', 'mote')),
    name TEXT NOT NULL,
    invented BOOLEAN NOT NULL DEFAULT FALSE
);

-- Times are seconds since 1970 in UTC. Units are m/s, degrees from north, °C, percent and lux. NULL is an absent value.
--
-- Rows arrive in order of time, but are read by device. Both databases therefore keep the values in the primary key's tree, where
-- one device's year lies together. Each has its own words for that, and a placeholder turns the other's into a comment.

CREATE TABLE station_summaries (
    mac TEXT NOT NULL REFERENCES devices (mac),
    time BIGINT NOT NULL,
    mean_wind DOUBLE PRECISION,
    peak_wind DOUBLE PRECISION,
    peak_direction INTEGER,
    mean_temperature DOUBLE PRECISION,
    high_temperature DOUBLE PRECISION,
    low_temperature DOUBLE PRECISION,
    mean_wind_chill DOUBLE PRECISION,
    low_wind_chill DOUBLE PRECISION,
    PRIMARY KEY (mac, time)
    ${postgresql_only} INCLUDE (mean_wind, peak_wind, peak_direction, mean_temperature, high_temperature, low_temperature, mean_wind_chill, low_wind_chill)
)
${sqlite_only} WITHOUT ROWID
;

CREATE TABLE mote_readings (
    mac TEXT NOT NULL REFERENCES devices (mac),
    time BIGINT NOT NULL,
    temperature DOUBLE PRECISION,
    humidity DOUBLE PRECISION,
    light DOUBLE PRECISION,
    PRIMARY KEY (mac, time)
    ${postgresql_only} INCLUDE (temperature, humidity, light)
)
${sqlite_only} WITHOUT ROWID
;
