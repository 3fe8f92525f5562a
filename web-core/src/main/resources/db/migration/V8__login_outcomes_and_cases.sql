-- Each login once, under both of its parties. The responder is empty if none was asked.
CREATE TABLE login_outcomes (
    hour      BIGINT NOT NULL,
    requester TEXT   NOT NULL,
    responder TEXT   NOT NULL,
    outcome   TEXT   NOT NULL,
    logins    BIGINT NOT NULL,
    PRIMARY KEY (hour, requester, responder, outcome)
);
