-- The answers are now bytes. PostgreSQL works hard to compress base64, and gives up at once on random bytes.
-- No row lasts longer than a few minutes, so none is carried over.
DROP TABLE taken_steps;
CREATE TABLE taken_steps (
    -- Of the browser's cookie and the request together.
    hash       TEXT PRIMARY KEY,
    login      TEXT    NOT NULL,
    position   INTEGER NOT NULL,
    -- Whether it stays when the login moves on.
    lasting    BOOLEAN NOT NULL,
    expires_at BIGINT  NOT NULL,
    sealed     BYTEA   NOT NULL
);
CREATE INDEX taken_steps_by_login ON taken_steps (login);
CREATE INDEX taken_steps_by_expiry ON taken_steps (expires_at);
