-- The key that a person had at a place before keys lost their labels. Their pseudonym in the ledger is made from it.
CREATE TABLE former_keys (
    place BIGINT NOT NULL REFERENCES places ON DELETE CASCADE,
    person TEXT NOT NULL,
    former TEXT NOT NULL,
    PRIMARY KEY (place, person)
) STRICT, WITHOUT ROWID;
