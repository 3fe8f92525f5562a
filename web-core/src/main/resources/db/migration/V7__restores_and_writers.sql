-- A message issued up to this time may have been used, though seen_messages does not have it.
-- A restore sets it to null, and the next start works it out.
ALTER TABLE deployment ADD COLUMN forgotten_until BIGINT DEFAULT 0;

-- The one process that may add to each of a node's audit chains.
CREATE TABLE audit_writers (
    instance TEXT PRIMARY KEY,
    writer   TEXT NOT NULL
);
