-- The courses whose gradebooks and methods are still in an earlier format. Converting them needs the gradebook reader,
-- so the application does it when it starts, and then deletes the row.
CREATE TABLE courses_to_upgrade (
    place BIGINT NOT NULL PRIMARY KEY REFERENCES places ON DELETE CASCADE
) STRICT;
INSERT INTO courses_to_upgrade (place) SELECT DISTINCT place FROM policies;
