help-value-address = ADDRESS
help-value-email = EMAIL
help-value-role = ROLE
help-value-name = NAME
help-value-slug = SLUG
help-value-document = DOCUMENT
help-arg-database = Database: sqlite://PATH or postgres://user:password@host/name
help-arg-public-url = The address at which people reach the server; used in links and QR codes
help-arg-document = The person's identity document or student id

help-serve = Serve the three desks on the web
help-serve-example =
    ventanilla serve --demo
    ventanilla serve --public-url https://ventanilla.example.org --trusted-proxy 127.0.0.1
help-serve-arg-listen = Address and port to listen on
help-serve-arg-demo = Use a throw-away database of made-up data, with one-click sign-in; on this machine only
help-serve-arg-trusted-proxy = Addresses or networks of the proxies whose X-Forwarded-For is believed
help-serve-arg-smtp-url = Mail server, such as smtps://user:password@host; without one no mail is sent
help-serve-arg-mail-from = Whom mail comes from
help-serve-arg-anonymous-rate = Writes a minute accepted from each address or student
help-serve-arg-log = Detail of the log; debug notes every request
serve-ready = Ventanilla is serving at { $url }
serve-demo-ready = The demo, with made-up data, is at { $url }
serve-setup = Open this link to create the first administrator (it works once, for 24 hours):
serve-no-public-url = Warning: without --public-url, links and QR codes will only work on this machine.
serve-demo-not-loopback = the demo lets anyone in, so it can only listen on 127.0.0.1 or [::1]
serve-cannot-listen = cannot listen on { $address }: { $cause }. Choose another address with --listen.
serve-bad-address = Expected an address with its port, such as 127.0.0.1:8080.
serve-bad-network = Expected an IP address or a network, such as 127.0.0.1 or 192.0.2.0/24.

help-token = Create, list and revoke API tokens
help-token-example = ventanilla token create --role admin
help-token-create = Create a token and print it this once
help-token-create-example = ventanilla token create --role kiosk --place downtown --name "Entrance kiosk"
help-token-create-arg-role = admin, officer, coordinator, professor, manager, clerk, kiosk or display
help-token-create-arg-place = The round, course or branch where the role holds; not for admin
help-token-create-arg-group = The group taught, for the role professor
help-token-create-arg-name = The name that appears in histories
help-token-list = List the tokens in use: id, role and name
help-token-list-example = ventanilla token list
help-token-revoke = Revoke a token
help-token-revoke-example = ventanilla token revoke 5837261940572618
help-token-revoke-arg-id = The id that “token list” shows
token-bad-role = The roles are admin, officer, coordinator, professor, manager, clerk, kiosk and display.
token-place-needed = every role needs --place, except admin, which takes none
token-no-place = there is no “{ $place }” at that role's desk
token-unknown = there is no token with that id; see them with “ventanilla token list”

help-password = Reset a member of staff's password
help-password-example = ventanilla password reset marta@example.org
help-password-reset = Print a link with which the person chooses another password
help-password-reset-example = ventanilla password reset marta@example.org
help-password-reset-arg-email = The account's email
password-no-account = there is no active account with the email { $email }
password-link = With this link, { $name } can choose another password. It works once and expires in 7 days.

help-person = Export or erase one person's data
help-person-example = ventanilla person export 1020304050
help-person-export = Print as JSON everything stored about a person
help-person-export-example = ventanilla person export 1020304050
help-person-erase = Erase a person's name, document, marks and texts for good
help-person-erase-example = ventanilla person erase 1020304050
person-erased = Records erased: { $count }.

help-verify = Check that the history is whole and keeps the rules; exits 1 if not
help-verify-example = ventanilla verify --database sqlite://ventanilla.db
verify-fault = { $place }, event { $number }: { $cause }
verify-summary = { $faulty ->
    [0] The histories are sound.
    [one] One history is faulty.
    *[other] { $faulty } histories are faulty.
    } Histories checked: { $places }. Sound events: { $events }.

help-backup = Save the whole installation to a file, while the server runs
help-backup-example = ventanilla backup backup-2027-03-04.jsonl
help-backup-arg-file = A new file, or “-” for standard output
help-restore = Load a backup into an empty database, SQLite or PostgreSQL
help-restore-example = ventanilla restore backup-2027-03-04.jsonl --database postgres://ventanilla@localhost/ventanilla
help-restore-arg-file = The backup, or “-” for standard input
backup-exists = the file exists, and a backup never replaces one; choose another name
backup-written = Backup complete. Records: { $count }.
backup-restored = Restore complete. Records: { $count }.

database-bad-url = --database must be sqlite://PATH or postgres://user:password@host/name
database-missing = there is no Ventanilla database there; check --database
database-not-empty = that database already holds data; restore into a new one
database-newer = the data is from a newer Ventanilla (format { $found }; this one knows up to { $known }). Upgrade the program.
database-bad-backup = the backup is damaged or cut short at line { $line }; nothing was restored
database-failed = the database could not be used: { $cause }

help-serve-arg-smtp-oauth-token-url = Sign in to the mail server with tokens from here; the secrets go in VENTANILLA_SMTP_OAUTH_CLIENT_SECRET and VENTANILLA_SMTP_OAUTH_REFRESH_TOKEN
help-serve-arg-smtp-oauth-client-id = The client id for those tokens
help-serve-arg-smtp-oauth-scope = The scope to ask for with those tokens
serve-needs-variable = { $flag } needs the variable { $variable }

help-value-domain = DOMAIN
help-value-scope = SCOPE
help-serve-arg-tls-cert = Serve HTTPS with this certificate chain, in PEM; it is read again when it changes
help-serve-arg-tls-key = The certificate's private key, in PEM
help-serve-arg-oidc-issuer = Sign in through this OpenID Connect provider; the secret goes in VENTANILLA_OIDC_CLIENT_SECRET
help-serve-arg-oidc-client-id = This server's client id at that provider
help-serve-arg-oidc-domains = The only domains whose accounts may sign in, separated by commas
help-serve-arg-oidc-claim = A claim that users cannot edit, which holds their student id or their email
help-serve-arg-oidc-scope = A further scope to ask the provider for
help-serve-arg-no-passwords = Staff sign in only through the provider; “password reset” still lets one in
help-person-erase-arg-preview = Show who would be erased and with what effects, and erase nothing
help-person-erase-arg-drop-registrar-tasks = Erase even if the registrar has yet to enter or remove a seat of theirs
person-tasks-pending = nothing was erased: wait for the registrar, or use --drop-registrar-tasks
verify-damaged = The database is damaged ({ $cause }). Restore a backup into a new one.
verify-ahead = { $place }: the history goes up to { $last }, which is ahead of the clock. If the clock is right, use "ventanilla rewind".
help-rewind = Bring back to the present a history that was written with the clock ahead
help-rewind-example = ventanilla rewind --apply
help-rewind-arg-apply = Make the changes; without this, only show them
rewind-place = { $place }, up to { $last }. Events that take the present time: { $kept }. Events that are removed: { $removed }.
rewind-needless = No history is ahead of the clock ({ $now }).
rewind-preview = Nothing was changed. If it really is { $now }, stop the servers, make a backup and repeat with --apply.
rewind-done = Done. You can start the servers.
database-not-utf8 = the PostgreSQL database is in { $encoding }, and Ventanilla needs UTF8. Run "ventanilla backup", make another database with "createdb --encoding UTF8 --template template0", and run "ventanilla restore" on that.
database-tls =
    the PostgreSQL server could not be verified ({ $cause }).
    Its certificate must be X.509 v3, have the server's name in subjectAltName and be signed by another, an authority's; a self-signed one will not do.
    Name that authority with ?sslrootcert=FILE. On a trusted network, ?sslmode=disable turns encryption off.
password-no-address = the server's address is not known yet; give it with --public-url
verify-record-missing = { $place }: record { $number } is missing.
verify-record-altered = { $place }: record { $number }, with the code { $code }, was altered.
verify-records = Records issued: { $count }. Altered or missing: { $faulty }.
