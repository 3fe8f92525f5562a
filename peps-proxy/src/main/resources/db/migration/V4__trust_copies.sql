-- The last good copy of each fetched revocation list, OCSP answer and service list, in base64.
-- Its signature is checked again whenever it is read.
CREATE TABLE trust_copies (
    source  TEXT   PRIMARY KEY,
    issued  BIGINT NOT NULL,
    content TEXT   NOT NULL
);
