-- A paper as it was issued. Its code is made from `head`, which holds a digest of the lines. `state` is what has become
-- of it since, and `seal` ties that to the code.
CREATE TABLE records (
    place BIGINT NOT NULL REFERENCES places ON DELETE CASCADE,
    number BIGINT NOT NULL,
    kind TEXT NOT NULL,
    item BIGINT NOT NULL,
    code TEXT NOT NULL UNIQUE,
    head TEXT NOT NULL,
    state TEXT NOT NULL,
    seal BYTEA NOT NULL,
    PRIMARY KEY (place, number),
    UNIQUE (place, kind, item)
) STRICT;

CREATE TABLE record_lines (
    place BIGINT NOT NULL,
    record BIGINT NOT NULL,
    position BIGINT NOT NULL,
    person TEXT,
    body TEXT NOT NULL,
    PRIMARY KEY (place, record, position),
    FOREIGN KEY (place, record) REFERENCES records ON DELETE CASCADE
) STRICT;
CREATE INDEX record_lines_by_person ON record_lines (person);

-- The bytes go last, so that SQLite lists a case's files without reading them.
CREATE TABLE attachments (
    place BIGINT NOT NULL REFERENCES places ON DELETE CASCADE,
    id BIGINT NOT NULL,
    matter TEXT NOT NULL,
    person TEXT NOT NULL,
    name TEXT NOT NULL,
    media_type TEXT NOT NULL,
    size BIGINT NOT NULL,
    actor BIGINT NOT NULL,
    at BIGINT NOT NULL,
    bytes BYTEA NOT NULL,
    PRIMARY KEY (place, id)
) STRICT;
CREATE INDEX attachments_by_matter ON attachments (place, matter);
CREATE INDEX attachments_by_person ON attachments (person);

-- The courses whose forms and resolutions are older than records. The application issues them when it starts.
CREATE TABLE courses_without_records (
    place BIGINT NOT NULL PRIMARY KEY REFERENCES places ON DELETE CASCADE
) STRICT;
INSERT INTO courses_without_records (place) SELECT place FROM corrections UNION SELECT place FROM appeals;

-- So that a place's last record cannot be deleted unnoticed.
ALTER TABLE places ADD COLUMN last_record BIGINT NOT NULL DEFAULT 0;
