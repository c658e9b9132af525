-- The courses whose gradebooks and methods are still in an earlier format. Converting them needs the gradebook reader,
-- so the application does it when it starts, and then deletes the row.
CREATE TABLE courses_to_upgrade (
    place BIGINT NOT NULL PRIMARY KEY REFERENCES places ON DELETE CASCADE
) STRICT;
INSERT INTO courses_to_upgrade (place) SELECT DISTINCT place FROM policies;

-- Changes of columns and of formulas, which `marks_changed` used to include.
ALTER TABLE gradebooks ADD COLUMN other_changes BIGINT NOT NULL DEFAULT 0;

-- The exam or task that an appeal is about, and as JSON the mark that a correction changes.
ALTER TABLE appeals ADD COLUMN item TEXT;
ALTER TABLE corrections ADD COLUMN mark TEXT;

-- Only an appeal's last one is in force.
CREATE TABLE second_gradings (
    place BIGINT NOT NULL,
    appeal BIGINT NOT NULL,
    position BIGINT NOT NULL,
    person TEXT NOT NULL,
    grader TEXT NOT NULL,
    email TEXT,
    item TEXT NOT NULL,
    top TEXT NOT NULL,
    instructions TEXT NOT NULL,
    attachments TEXT NOT NULL,
    at BIGINT NOT NULL,
    mark TEXT,
    comment TEXT NOT NULL,
    answered_at BIGINT,
    PRIMARY KEY (place, appeal, position),
    FOREIGN KEY (place, appeal) REFERENCES appeals ON DELETE CASCADE
) STRICT;

-- A student whom a new version left out after the grades were published, with the last gradebook that had them.
CREATE TABLE omissions (
    place BIGINT NOT NULL REFERENCES places ON DELETE CASCADE,
    document TEXT NOT NULL,
    person TEXT NOT NULL,
    gradebook BIGINT NOT NULL,
    state TEXT NOT NULL,
    actor BIGINT NOT NULL,
    at BIGINT NOT NULL,
    PRIMARY KEY (place, person)
) STRICT;

-- The registrar's own list.
CREATE TABLE enrolments (
    place BIGINT NOT NULL REFERENCES places ON DELETE CASCADE,
    document TEXT NOT NULL,
    person TEXT NOT NULL,
    name TEXT NOT NULL,
    group_name TEXT NOT NULL,
    PRIMARY KEY (place, person)
) STRICT;
