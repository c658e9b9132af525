-- The courses whose methods may hold lists of people. Taking those out needs the formulas' parser, so the application
-- does it when it starts, and then deletes the row.
CREATE TABLE courses_to_upgrade (
    place BIGINT NOT NULL PRIMARY KEY REFERENCES places ON DELETE CASCADE
) STRICT;
INSERT INTO courses_to_upgrade (place)
    SELECT place FROM policies WHERE toml LIKE '%formula%'
    UNION SELECT place FROM gradebooks WHERE headings LIKE '%"formula":"%';
