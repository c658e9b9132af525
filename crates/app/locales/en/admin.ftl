admin-title = Administration

settings-title = Institution
settings-name-hint = It appears on every page, ticket and email.
settings-language = Language of emails
settings-language-hint = Pages follow each person's browser.
settings-desks = Desks in use
settings-desks-hint = A desk that is off disappears from the pages and the API; its data is kept.
settings-retention = Days to keep what is archived
settings-retention-hint = After that it is deleted entirely, though never within a week. Leave it blank to keep everything.

staff-title = Staff
staff-pending = No password yet
staff-link = Password link
staff-disable = Disable
staff-confirm = This person will lose all their roles and be unable to sign in. Disable them?
staff-not-yourself = You cannot disable your own account.
staff-invite = Invite an administrator
staff-invite-hint = They will have access to everything. Invite everyone else from “Team” in their round, course or branch.
done-staff-disabled = The account has been disabled.

tokens-title = API tokens
tokens-lead = A token lets another program use Ventanilla with one role.
tokens-reference = Description of the API (OpenAPI)
tokens-none = No tokens. They are only needed to connect other programs.
tokens-new = New token
tokens-name-hint = The program that will use it. It appears in histories.
tokens-button = Create the token
tokens-secret = This is the token of “{ $name }”. Copy it now: it will not be shown again.
tokens-confirm = The program that uses this token will stop working. Revoke it?
done-token-revoked = The token has been revoked.

places-title = Archive
places-lead = Archive the rounds, courses and branches that have ended: they leave the home page and can only be read.
places-none = There are no rounds, courses or branches yet.
places-archived = Archived
places-deleted-on = It will be deleted on { $date }.
places-archive = Archive
places-confirm = It will take no requests, appeals or tickets until you reopen it. Archive it?
places-reopen = Reopen

privacy-title = Personal data
privacy-lead = Download or erase everything that is stored about one person, in every round and course.
privacy-export = Download their data
privacy-erase-note = Erasing removes their name, document, email, marks and texts. The history of seats keeps, with no name, their figures and what was decided.
privacy-erase = Erase their data
privacy-unknown = Nothing is stored under that document.
done-erased = { $n ->
    [one] One record was erased.
    *[other] { $n } records were erased.
    }

tokens-choose-role = Choose a role
done-token-exists = That token was already created, and still works. If you did not copy it, revoke it and create another.
settings-would-delete = Nothing is saved yet. With that period, all of these will be deleted, on these dates:
settings-delete-undo = Until then you can prevent it: remove the period, or reopen what you want to keep.
settings-accept-deletion = Save, and delete on those dates
places-will-be-deleted = If you archive “{ $name }”, it will be deleted with all its data on { $date }. Until then you can reopen it.
places-accept-deletion = Archive, and delete on that date
privacy-review = See what would be erased
privacy-confirm = Erase this person? It cannot be undone
privacy-keep = Do not erase
privacy-ambiguous = That number stands beside several people: { $people }. Type the document of one of them.
privacy-doubtful = They share an address or a number with { $people }, whose data is left alone. If that is the same person, erase that document too.
privacy-drop-tasks = I have told the registrar; erase anyway
privacy-tasks-pending = The registrar still has a seat of this person's to deal with.
privacy-not-compacted = The data was erased, but traces may remain in the database's file. Tell whoever runs the server: its disk may be short of space.
privacy-effect-withdrawn = { $place }: their request for { $course } is withdrawn.
privacy-effect-seat-stays = { $place }: their seat in { $course } is already entered and stays taken, with no name.
privacy-effect-seat-not-entered = { $place }: the registrar has not yet entered their seat in { $course }, and cannot without their name. The seat will go to someone else.
privacy-effect-seat-not-removed = { $place }: the registrar has yet to remove their seat in { $course }. Tell them first, because that task will disappear.
privacy-effect-marks = { $place }: they leave the lists, with their marks.
privacy-effect-appeal = { $place }: their open appeal disappears unanswered.
privacy-effect-correction = { $place }: their grade correction leaves the form.
privacy-effect-row = { $place }: what is theirs among the rows set aside from { $file } is deleted.
