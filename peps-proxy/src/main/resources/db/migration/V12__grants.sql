-- What an OpenID Connect client may collect. It is sealed under the code, and then under the access token, which are not stored.
CREATE TABLE grants (
    -- The hash of the code.
    id         TEXT PRIMARY KEY,
    redeemed   BOOLEAN NOT NULL,
    sealed     TEXT    NOT NULL,
    expires_at BIGINT  NOT NULL
);
