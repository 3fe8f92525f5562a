-- The answers to a login's steps, for a browser that repeats one. Only that browser can open them.
CREATE TABLE taken_steps (
    -- Of the browser's cookie and the request together.
    hash       TEXT PRIMARY KEY,
    login      TEXT    NOT NULL,
    position   INTEGER NOT NULL,
    -- Whether it stays when the login moves on.
    lasting    BOOLEAN NOT NULL,
    expires_at BIGINT  NOT NULL,
    sealed     TEXT    NOT NULL
);
CREATE INDEX taken_steps_by_login ON taken_steps (login);
CREATE INDEX taken_steps_by_expiry ON taken_steps (expires_at);
