-- `identity` is the identity provider's stable id for whoever first signed in as this account or this member.
ALTER TABLE accounts ADD COLUMN identity TEXT;
ALTER TABLE members ADD COLUMN identity TEXT;

CREATE UNIQUE INDEX accounts_by_identity ON accounts (identity);
CREATE INDEX members_by_identity ON members (identity);
CREATE INDEX members_by_email ON members (email);
CREATE INDEX members_across_places ON members (person);
