-- Each login once, under both of its parties. The responder is empty if none was asked.
CREATE TABLE login_outcomes (
    hour      BIGINT NOT NULL,
    requester TEXT   NOT NULL,
    responder TEXT   NOT NULL,
    outcome   TEXT   NOT NULL,
    logins    BIGINT NOT NULL,
    PRIMARY KEY (hour, requester, responder, outcome)
);

-- How often a party was asked and has answered, and by error code the messages in its name that were refused.
CREATE TABLE party_messages (
    hour     BIGINT NOT NULL,
    party    TEXT   NOT NULL,
    outcome  TEXT   NOT NULL,
    messages BIGINT NOT NULL,
    PRIMARY KEY (hour, party, outcome)
);

-- A node's failures, for its help desk. A party that is not known is empty.
CREATE TABLE cases (
    reference TEXT PRIMARY KEY,
    made_at   BIGINT NOT NULL,
    code      TEXT   NOT NULL,
    blame     TEXT   NOT NULL,
    party     TEXT   NOT NULL,
    requester TEXT   NOT NULL,
    responder TEXT   NOT NULL
);
CREATE INDEX cases_by_time ON cases (made_at, reference);
CREATE INDEX cases_by_party ON cases (party, made_at, reference);
CREATE INDEX cases_by_code ON cases (code, made_at, reference);
