ALTER TABLE audits ADD COLUMN version BIGINT NOT NULL DEFAULT 1;

-- The policy under which a correction was made gives the scale of its grades.
ALTER TABLE corrections ADD COLUMN policy BIGINT NOT NULL DEFAULT 1;
UPDATE corrections SET policy = coalesce(
    (SELECT max(number) FROM policies WHERE policies.place = corrections.place AND policies.at <= corrections.at), 1);

ALTER TABLE corrections ADD COLUMN voided_at BIGINT;
ALTER TABLE corrections ADD COLUMN voided_by BIGINT;
ALTER TABLE corrections ADD COLUMN void_reason TEXT;

CREATE INDEX corrections_by_person ON corrections (place, person);
CREATE INDEX appeals_by_person ON appeals (place, person);

-- Each step towards accepting a student's grade as it is. The last one counts, while the marks and grades are these.
CREATE TABLE justifications (
    place BIGINT NOT NULL REFERENCES places ON DELETE CASCADE,
    position BIGINT NOT NULL,
    document TEXT NOT NULL,
    person TEXT NOT NULL,
    name TEXT NOT NULL,
    group_name TEXT NOT NULL,
    state TEXT NOT NULL,
    marks TEXT NOT NULL,
    grade TEXT,
    computed TEXT NOT NULL,
    reason TEXT NOT NULL,
    actor BIGINT NOT NULL,
    at BIGINT NOT NULL,
    PRIMARY KEY (place, person, position)
) STRICT;

-- A gradebook that was handed in by mistake. It stays in the history, and counts for nothing.
CREATE TABLE withdrawals (
    place BIGINT NOT NULL,
    gradebook BIGINT NOT NULL,
    reason TEXT NOT NULL,
    actor BIGINT NOT NULL,
    at BIGINT NOT NULL,
    PRIMARY KEY (place, gradebook),
    FOREIGN KEY (place, gradebook) REFERENCES gradebooks ON DELETE CASCADE
) STRICT;

-- A keyed hash of the id of each student who was erased from a course, to notice a sheet that would bring them back.
CREATE TABLE erased_students (
    place BIGINT NOT NULL REFERENCES places ON DELETE CASCADE,
    pseudonym BIGINT NOT NULL,
    PRIMARY KEY (place, pseudonym)
) STRICT, WITHOUT ROWID;
