-- Work to be done after a commit. The lowest priority number goes first.
CREATE TABLE jobs (
    id BIGINT NOT NULL PRIMARY KEY,
    kind TEXT NOT NULL,
    place BIGINT REFERENCES places ON DELETE CASCADE,
    person TEXT,
    payload TEXT NOT NULL,
    priority BIGINT NOT NULL,
    due_at BIGINT NOT NULL,
    attempts BIGINT NOT NULL DEFAULT 0,
    last_failure TEXT
) STRICT;

CREATE INDEX jobs_by_turn ON jobs (priority, due_at);
