error-title = { $status ->
    [403] You have no access
    [404] Page not found
    [410] The link no longer works
    [429] Please wait
    [503] Please try again
    *[other] That could not be done
    }
error-not-found = There is nothing at that address. Check that the link is complete.
error-desk-off = An administrator has turned this desk off.
error-method = That address does not take this kind of request.
error-unauthorized = A valid token is needed in the “Authorization: Bearer” header.
error-forbidden = Your role does not allow this here.
error-not-paired = This screen is not paired. Ask the branch's manager for a new link.
error-cross-site = The form came from another site and was not processed. Open the page again.
error-archived = This is archived: it can be read, but not changed.
error-too-many = Too many submissions in a row came from your connection. Try again in a moment.
error-busy = The server is very busy. Try again in a few seconds.
error-unavailable = The database is not answering. Send the same thing again in a few seconds; it will not happen twice.
error-internal = Something failed on our side. If it happens again, tell the system's administrator.
error-too-large = What was sent is over the limit of { $kib } KiB.
error-incomplete = What was sent arrived incomplete or damaged. Try again.
error-not-json = The body is not valid JSON (line { $line }, column { $column }).
error-key-reused = That “Idempotency-Key” was already used with a different body.
error-fields = Check the marked fields.
error-file = { $count ->
    [one] The file has a problem, and nothing was changed.
    *[other] There are { $count } problems in what you uploaded, and nothing was changed.
    }

field-required = This is required.
field-invalid = This value is not valid.
field-unknown = There is no field of this name.
field-not-text = This must be a quoted string; decimals too, such as "40.2".
field-not-count = This must be a whole number, with no sign and no decimals.
field-too-large = That number is too large.
field-range = Type a whole number from { $min } to { $max }.
field-too-long = Use at most { $max } characters.
field-control = The text has invisible characters that are not allowed.
field-slug = Use 1 to { $max } lower-case letters, digits or hyphens.
field-slug-taken = That short name is already in use.
field-email = Type an email such as name@example.org.
field-zone = Choose a time zone such as America/Bogota.
field-date-time = Type a date and time such as 2027-03-04T14:00.
field-no-file = Choose a file.

serve-cannot-start = the server could not start: { $cause }
serve-bad-public-url = Expected an address with no path, such as https://ventanilla.example.org.
serve-bad-smtp-url = --smtp-url must be like smtps://user:password@host or smtp://host:25
serve-bad-mail-from = --mail-from must be like “Office <office@example.org>”

ledger-missing = the event is missing
ledger-altered = the event was edited or moved
ledger-backwards = the event is dated before the one ahead of it
ledger-unreadable = the event cannot be read
ledger-head = the last event is not the one recorded as last

serve-bad-token-url = --smtp-oauth-token-url must begin with https://

serve-bad-issuer = --oidc-issuer must begin with https://
serve-bad-tls = --tls-cert and --tls-key must be a certificate and its own key, in PEM ({ $cause })
error-stale = Someone saved changes while you were editing, so yours are not saved yet. Look at what changed, and save again.
edit-changed = Meanwhile, someone changed this from “{ $before }” to “{ $after }”.
edit-ticked = ticked
edit-blank = blank
field-unknown-parameter = This route has no parameter with this name.
field-repeated = Send this field only once.
field-not-boolean = This must be true or false, in lower case.
field-not-file = This must be a file, with its name.
