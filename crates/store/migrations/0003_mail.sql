ALTER TABLE jobs ADD COLUMN failing_since BIGINT;
CREATE INDEX jobs_by_place ON jobs (place, due_at);

-- A job whose letter was given up on, for its office to see. The first six columns can queue it again.
CREATE TABLE undelivered (
    id BIGINT NOT NULL PRIMARY KEY,
    kind TEXT NOT NULL,
    place BIGINT REFERENCES places ON DELETE CASCADE,
    person TEXT,
    payload TEXT NOT NULL,
    priority BIGINT NOT NULL,
    recipient TEXT NOT NULL,
    subject TEXT NOT NULL,
    failure TEXT NOT NULL,
    at BIGINT NOT NULL,
    expires_at BIGINT NOT NULL
) STRICT;
CREATE INDEX undelivered_by_place ON undelivered (place);

-- By which way a notice goes, and when it is no longer worth sending.
ALTER TABLE jobs ADD COLUMN channel TEXT NOT NULL DEFAULT 'email';
ALTER TABLE jobs ADD COLUMN expires_at BIGINT;
