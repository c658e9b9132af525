admin-title = Administration

settings-title = Institution
settings-name-hint = It appears on every page, ticket and email.
settings-language = Language of emails
settings-language-hint = Pages follow each person's browser.
settings-desks = Which desks will you use?
settings-desks-hint = If you turn a desk off, its data is kept.
settings-retention = Days to keep what is archived
settings-retention-hint = After that it is deleted entirely, though never within a week. Leave it blank to keep everything.

staff-title = Staff
staff-pending = Has not signed in yet
staff-link = Give a link to change the password
staff-disable = Disable
staff-confirm = This person will lose all their roles and be unable to sign in. Disable them?
staff-not-yourself = You cannot remove your own access. Ask another administrator.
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
tokens-confirm = The programs that use those tokens will stop working. Revoke them?
done-token-revoked = The ticked tokens no longer work.

places-title = Archive
places-lead = Archive what has ended. Its people can still read it, but not change it.
places-none = There are no rounds, courses or branches yet.
places-archived = Archived
places-deleted-on = It will be deleted on { $date }.
places-archive = Archive
places-confirm = What is ticked will take no requests, appeals or tickets until you reopen it. Archive it?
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
settings-general = General
settings-no-desk = Tick at least one desk.
settings-prefix = Telephone prefix
settings-prefix-wrong = Type the country’s prefix, such as +57.
settings-top-wrong = Type the highest possible grade, such as 5, 10 or 100.
settings-pass-wrong = Type a grade above 0, up to { $top }.
look-title = Look and contact
look-lead = This is how the public will know your institution on pages, tickets and printed sheets. Letters carry the contact details.
look-logo = Logo
look-logo-hint = PNG or JPEG.
look-logo-wrong = Choose a PNG or JPEG image of up to { $max } KiB.
look-logo-remove = Remove the current logo
look-colour = Colour
look-colour-hint = If it is very light, we darken it so that it reads well.
look-colour-alarm = Your colour is in the band at the top. Buttons are slate, so that they do not look like an alarm.
staff-roles = Roles
staff-no-roles = None
staff-demote = Remove the administrator’s role
staff-demote-confirm = This person will keep their other roles. Remove the administrator’s?
staff-email-hint = If you change the address, the person will have to sign in through a new invitation. They keep their roles.
staff-email-taken = Another account already has that address.
places-in-use = In use
privacy-effect-records =
    { $count ->
        [one] They will be erased from 1 issued record, which will say that data was erased.
       *[other] They will be erased from { $count } issued records, which will say that data was erased.
    }
