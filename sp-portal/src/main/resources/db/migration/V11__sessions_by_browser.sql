-- A node's answer comes from another site, and so without the session's cookie. These find and open the session that it joins.
ALTER TABLE sessions ADD COLUMN browser_hash TEXT;
ALTER TABLE sessions ADD COLUMN sealed_token TEXT;
CREATE INDEX sessions_by_browser ON sessions (browser_hash);
