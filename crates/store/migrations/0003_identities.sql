-- An identity is its issuer, a space and its subject. The issuer no longer ends in a slash.
UPDATE members SET identity = replace(identity, '/ ', ' ') WHERE identity LIKE '%/ %';
UPDATE accounts SET identity = replace(identity, '/ ', ' ') WHERE identity LIKE '%/ %'
    AND NOT EXISTS (SELECT 1 FROM accounts AS other WHERE other.identity = replace(accounts.identity, '/ ', ' '));
