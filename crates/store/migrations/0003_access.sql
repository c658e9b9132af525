-- A pending role gives no access until its holder accepts it through an invitation.
ALTER TABLE grants ADD COLUMN is_pending BIGINT NOT NULL DEFAULT 0;

-- A `witness` is who was shown a link, or the link through which a password was chosen: an account, NULL for nobody
-- but its owner, or 0 if that was not recorded.
ALTER TABLE passes ADD COLUMN witness BIGINT;
ALTER TABLE accounts ADD COLUMN witness BIGINT;
UPDATE passes SET witness = 0 WHERE kind = 'invitation';
UPDATE accounts SET witness = 0 WHERE password IS NOT NULL;
