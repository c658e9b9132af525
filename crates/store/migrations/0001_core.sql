-- Written once for both engines: `schema.rs` adapts the type names and the table options.
-- Times are milliseconds since the Unix epoch. A `document` column says whose personal data a row holds.

CREATE TABLE settings (
    name TEXT NOT NULL PRIMARY KEY,
    value TEXT NOT NULL
) STRICT;

-- A round, a course or a branch. The last five columns are the head of its sequence of events.
CREATE TABLE places (
    id BIGINT NOT NULL PRIMARY KEY,
    desk TEXT NOT NULL,
    slug TEXT NOT NULL,
    name TEXT NOT NULL,
    settings TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    archived_at BIGINT,
    last_number BIGINT NOT NULL DEFAULT 0,
    last_at BIGINT NOT NULL DEFAULT 0,
    last_hash BYTEA,
    load_after BIGINT NOT NULL DEFAULT 0,
    due_at BIGINT,
    UNIQUE (desk, slug)
) STRICT;

CREATE TABLE events (
    place BIGINT NOT NULL REFERENCES places ON DELETE CASCADE,
    number BIGINT NOT NULL,
    at BIGINT NOT NULL,
    actor BIGINT NOT NULL,
    rule BIGINT NOT NULL,
    body TEXT NOT NULL,
    hash BYTEA NOT NULL,
    PRIMARY KEY (place, number)
) STRICT, WITHOUT ROWID;

-- Names, documents and free text: beside the ledger, so that they can be erased.
CREATE TABLE details (
    place BIGINT NOT NULL REFERENCES places ON DELETE CASCADE,
    kind TEXT NOT NULL,
    item BIGINT NOT NULL,
    document TEXT,
    body TEXT NOT NULL,
    PRIMARY KEY (place, kind, item)
) STRICT, WITHOUT ROWID;

-- What each write with an idempotency key answered.
CREATE TABLE answers (
    key BYTEA NOT NULL PRIMARY KEY,
    fingerprint BYTEA NOT NULL,
    answer TEXT NOT NULL,
    expires_at BIGINT NOT NULL
) STRICT, WITHOUT ROWID;

-- Staff, API tokens and paired screens. They are disabled, never deleted, because events name them.
CREATE TABLE accounts (
    id BIGINT NOT NULL PRIMARY KEY,
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    email TEXT UNIQUE,
    password TEXT,
    created_at BIGINT NOT NULL,
    disabled_at BIGINT
) STRICT;

CREATE TABLE grants (
    account BIGINT NOT NULL REFERENCES accounts,
    role TEXT NOT NULL,
    place BIGINT REFERENCES places ON DELETE CASCADE,
    part TEXT NOT NULL
) STRICT;
CREATE INDEX grants_by_account ON grants (account);

-- Sessions, tokens and one-time links, by the hash of their secret.
CREATE TABLE passes (
    hash BYTEA NOT NULL PRIMARY KEY,
    kind TEXT NOT NULL,
    account BIGINT REFERENCES accounts,
    place BIGINT REFERENCES places ON DELETE CASCADE,
    document TEXT,
    expires_at BIGINT
) STRICT, WITHOUT ROWID;

CREATE TABLE attempts (
    key BYTEA NOT NULL PRIMARY KEY,
    count BIGINT NOT NULL,
    expires_at BIGINT NOT NULL
) STRICT, WITHOUT ROWID;

-- The roster of a round or a course.
CREATE TABLE members (
    place BIGINT NOT NULL REFERENCES places ON DELETE CASCADE,
    document TEXT NOT NULL,
    name TEXT NOT NULL,
    email TEXT,
    facts TEXT NOT NULL,
    code_issue BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (place, document)
) STRICT, WITHOUT ROWID;

CREATE TABLE outbox (
    id BIGINT NOT NULL PRIMARY KEY,
    document TEXT,
    recipient TEXT NOT NULL,
    subject TEXT NOT NULL,
    body TEXT NOT NULL,
    attempts BIGINT NOT NULL DEFAULT 0,
    due_at BIGINT NOT NULL
) STRICT;
CREATE INDEX outbox_by_due ON outbox (due_at);
