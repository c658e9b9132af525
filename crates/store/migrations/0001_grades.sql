-- The tables of the grades desk. Everything is numbered from 1 within its course, and only appeals ever change.

CREATE TABLE course_groups (
    place BIGINT NOT NULL REFERENCES places ON DELETE CASCADE,
    name TEXT NOT NULL,
    professor TEXT NOT NULL,
    PRIMARY KEY (place, name)
) STRICT, WITHOUT ROWID;

CREATE TABLE policies (
    place BIGINT NOT NULL REFERENCES places ON DELETE CASCADE,
    number BIGINT NOT NULL,
    toml TEXT NOT NULL,
    actor BIGINT NOT NULL,
    at BIGINT NOT NULL,
    PRIMARY KEY (place, number)
) STRICT;

-- One version of one group's gradebook. The file itself is not kept, because one student could not be erased from it.
CREATE TABLE gradebooks (
    place BIGINT NOT NULL REFERENCES places ON DELETE CASCADE,
    number BIGINT NOT NULL,
    group_name TEXT NOT NULL,
    version BIGINT NOT NULL,
    file TEXT NOT NULL,
    sha256 TEXT NOT NULL,
    headings TEXT NOT NULL,
    marks_changed BIGINT NOT NULL,
    actor BIGINT NOT NULL,
    at BIGINT NOT NULL,
    PRIMARY KEY (place, number),
    UNIQUE (place, group_name, version)
) STRICT;

CREATE TABLE gradebook_rows (
    place BIGINT NOT NULL,
    gradebook BIGINT NOT NULL,
    position BIGINT NOT NULL,
    document TEXT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (place, gradebook, position),
    FOREIGN KEY (place, gradebook) REFERENCES gradebooks ON DELETE CASCADE
) STRICT;
CREATE INDEX gradebook_rows_by_student ON gradebook_rows (place, document);

-- A gradebook under a policy. The findings follow from the two, so they are not stored.
CREATE TABLE audits (
    place BIGINT NOT NULL REFERENCES places ON DELETE CASCADE,
    number BIGINT NOT NULL,
    gradebook BIGINT NOT NULL,
    policy BIGINT NOT NULL,
    at BIGINT NOT NULL,
    PRIMARY KEY (place, number)
) STRICT, WITHOUT ROWID;

CREATE TABLE appeals (
    place BIGINT NOT NULL REFERENCES places ON DELETE CASCADE,
    number BIGINT NOT NULL,
    document TEXT NOT NULL,
    name TEXT NOT NULL,
    group_name TEXT,
    audit BIGINT,
    state TEXT NOT NULL,
    ruling TEXT,
    at BIGINT NOT NULL,
    PRIMARY KEY (place, number)
) STRICT;

CREATE TABLE appeal_steps (
    place BIGINT NOT NULL,
    appeal BIGINT NOT NULL,
    position BIGINT NOT NULL,
    document TEXT NOT NULL,
    kind TEXT NOT NULL,
    text TEXT NOT NULL,
    actor BIGINT NOT NULL,
    at BIGINT NOT NULL,
    PRIMARY KEY (place, appeal, position),
    FOREIGN KEY (place, appeal) REFERENCES appeals ON DELETE CASCADE
) STRICT;

-- The lines of the change-of-grade forms. Grades are decimals, as text.
CREATE TABLE corrections (
    place BIGINT NOT NULL REFERENCES places ON DELETE CASCADE,
    form BIGINT NOT NULL,
    document TEXT NOT NULL,
    name TEXT NOT NULL,
    group_name TEXT NOT NULL,
    previous TEXT,
    corrected TEXT NOT NULL,
    computed TEXT NOT NULL,
    reason TEXT NOT NULL,
    actor BIGINT NOT NULL,
    at BIGINT NOT NULL,
    PRIMARY KEY (place, form, document)
) STRICT;
