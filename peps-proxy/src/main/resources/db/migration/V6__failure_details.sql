CREATE TABLE failure_details (
    reference TEXT PRIMARY KEY,
    made_at   BIGINT NOT NULL,
    expected  TEXT   NOT NULL,
    got       TEXT   NOT NULL
);

CREATE INDEX failure_details_by_time ON failure_details (made_at);

-- The trail remembers further back than the counts do.
INSERT INTO served_parties (name)
SELECT DISTINCT party FROM audit
WHERE (event = 'response-in' OR (event = 'response-out' AND outcome = 'success'))
  AND party NOT IN (SELECT name FROM served_parties);
