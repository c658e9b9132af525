-- A `person` column holds the key of whoever a row is about, and `document` their id as it was typed.
ALTER TABLE details ADD COLUMN person TEXT;
ALTER TABLE passes ADD COLUMN person TEXT;
ALTER TABLE members ADD COLUMN person TEXT;
ALTER TABLE gradebook_rows ADD COLUMN person TEXT;
ALTER TABLE appeals ADD COLUMN person TEXT;
ALTER TABLE appeal_steps ADD COLUMN person TEXT;
ALTER TABLE corrections ADD COLUMN person TEXT;

CREATE UNIQUE INDEX members_by_person ON members (place, person);
DROP INDEX gradebook_rows_by_student;
CREATE INDEX gradebook_rows_by_person ON gradebook_rows (place, person);
