-- The answers to each login's first and latest step, for a browser that repeats one. Only that browser can open them.
CREATE TABLE taken_steps (
    -- Of the browser's cookie and the request together.
    hash       TEXT PRIMARY KEY,
    login      TEXT    NOT NULL,
    position   INTEGER NOT NULL,
    sealed     TEXT    NOT NULL,
    expires_at BIGINT  NOT NULL
);
CREATE INDEX taken_steps_by_login ON taken_steps (login);
