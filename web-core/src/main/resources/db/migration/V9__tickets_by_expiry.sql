-- A ticket may hold a whole file, so the sweep must not read them all.
CREATE INDEX tickets_by_expiry ON tickets (expires_at);
