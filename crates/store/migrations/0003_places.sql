-- Empty where the institution's own holds.
ALTER TABLE places ADD COLUMN address TEXT NOT NULL DEFAULT '';
ALTER TABLE places ADD COLUMN telephone TEXT NOT NULL DEFAULT '';
