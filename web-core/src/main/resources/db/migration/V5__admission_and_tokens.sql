-- One of 65,536 groups of clients, and no address. It decides who loses when room runs out.
ALTER TABLE logins ADD COLUMN client_group INTEGER;

-- Each instance writes here every second, to learn whether it can.
CREATE TABLE heartbeat (written_at BIGINT NOT NULL);
INSERT INTO heartbeat (written_at) VALUES (0);

-- Named admin tokens. Only their hashes are kept.
CREATE TABLE admin_tokens (
    name    TEXT PRIMARY KEY,
    hash    TEXT   NOT NULL UNIQUE,
    made_at BIGINT NOT NULL
);

-- The parties that have taken part in a successful login, so that their identifiers are in use.
CREATE TABLE served_parties (name TEXT PRIMARY KEY);
INSERT INTO served_parties (name) SELECT DISTINCT party FROM party_outcomes WHERE outcome = 'success';

-- When a node may next try to put this change into its audit trail. It is null once that is done.
ALTER TABLE party_changes ADD COLUMN audit_due BIGINT;
CREATE INDEX party_changes_to_audit ON party_changes (audit_due) WHERE audit_due IS NOT NULL;
