-- A file between its preview and its confirmation. It is encrypted under a key that only the page has.
CREATE TABLE pending_uploads (
    id BYTEA NOT NULL PRIMARY KEY,
    account BIGINT NOT NULL,
    size BIGINT NOT NULL,
    expires_at BIGINT NOT NULL,
    sealed BYTEA NOT NULL
) STRICT;
