sign-in = Sign in
sign-in-staff = Staff sign-in
sign-out = Sign out
sign-in-wrong = The email or the password is not right.
sign-in-too-many = There have been too many attempts. Wait 15 minutes and try again.
sign-in-forgot = Forgot your password? An administrator can give you a link to choose another.
done-signed-out = You have signed out.
link-spent = This link has been used or has expired. Ask for a new one.

label-password = Password
label-current-password = Current password
label-new-password = New password
password-hint = At least 10 characters. A phrase of several words works well.
password-length = Use from { $min } to { $max } characters.
password-wrong = That is not your current password.
password-change = Change your password
password-change-note = Changing it signs you out on other devices.
done-password = Your password has been saved.

setup-title = Welcome to Ventanilla
setup-lead = Tell us about your institution and create your account. You can invite the rest of the staff afterwards.
setup-button = Create the account
label-institution = Name of the institution
label-your-name = Your name
done-setup = All set. You can begin.

invitation-title = Choose your password
invitation-lead = Hello, { $name }. From now on you will sign in with { $email } and the password that you choose here.
invitation-button = Save and sign in
invitation-link = Give this link to { $name } so that they can get in. It works once, and expires in 7 days.
invitation-spent = This link was already used, or has expired. If your account is active, sign in from the home page. If not, ask for a new link.
invitation-disabled = The account of { $email } was disabled. Only an administrator can enable it again.
invitation-subject = Your account at { $institution }
invitation-mail =
    Hello, { $name },

    An account has been created for you. Open this link to choose your password; it expires in 7 days.

    { $link }

student-title = Sign in to continue
label-code = Access code
student-code-hint = The office hands it out. It looks like 7KQ2M-XW9RD.
student-wrong-code = The document and the code do not match. Check them, or ask the office for a new code.
student-no-code = No code? Type your document above and we will send a link to your email on record.
unsent-title = Your sign-in has expired
unsent-text = What you wrote was not sent, but it is not lost. Sign in again in another tab, then come back to this one and send it.
unsent-label = What you wrote
unsent-sign-in = 1. Sign in, in another tab
unsent-send = 2. Send it
student-mail-me = Email me a link
done-link-sent = If that document is on the roster and has an email, the link is on its way. It expires in an hour.
student-link-subject = Your link to sign in to { $place }
student-link-mail =
    Open this link to sign in to { $place }. It works once and expires in an hour.

    { $link }

    If you did not ask for it, ignore this message.
student-link-title = You are almost in
student-link-text = This link is personal and works once.
student-link-button = Sign in

codes-title = Access codes
codes-tab = Codes
codes-slip = Sign in with your document and this code:
codes-lead = Each student signs in with their document and their code. Hand them out in person or privately.
codes-kept-apart = These people have the same id, spelt differently: { $students }. Each signs in with their own. Check whether they are one person.
codes-none = No students yet. Codes appear here once the list is uploaded.
codes-replace = Replace the ticked
codes-confirm = The ticked codes will stop working. Replace them?
done-code-replaced = { $n ->
    [one] The code was replaced. The old one no longer works.
   *[other] { $n } codes were replaced. The old ones no longer work.
}

team-title = Team
team-none = Only administrators have access so far. Invite the people who will work here.
team-invite = Invite someone
team-group = Group
team-group-hint = For professors only: the group that they teach, written as in the course.
team-department = Department
team-department-hint = Only for a department officer: its name, as in the file of groups.
team-department-role = Choose “Department officer”, or leave the department blank.
team-invited = Has not accepted yet
team-remove = Remove
team-confirm = The ticked people will lose that role. Go on?
done-role-added = That person already had an account or an invitation, which serves for this role too.
done-role-removed = Access was removed.

screens-title = Screens
screens-lead = A kiosk or a wall display is paired once, and stays paired until you revoke it.
screens-none = No screens yet. Add a kiosk to issue tickets and a wall display to announce them.
screens-unpaired = Not paired yet
screens-add = Add a screen
screens-name-hint = For example, “Main entrance”.
screens-kind = Kind
screens-button = Create the link
screens-link = Open this link on the device of “{ $name }”. It works once and expires in 7 days.
screens-confirm = The ticked screens will stop working. Unpair them?
done-screen-revoked = The screen is no longer paired.
pairing-title = Pair this device
pairing-text = Go on only if this is the device that will stay as the kiosk or the wall display.
pairing-button = Pair

forgot-title = I forgot my password
forgot-button = Email me a link
done-reset-sent = If that email has an account, a link is on its way. It expires in an hour.
forgot-subject = Choose a new password at { $institution }
forgot-mail =
    Hello, { $name },

    Open this link to choose a new password. It works once and expires in an hour.

    { $link }

    If you did not ask for it, ignore this message: your password stays as it is.

team-invite-again = Invite again
invitation-accepted = The invitation was already accepted, so no other is needed.
invitation-not-yours = { $name } also has a role elsewhere, so only an administrator can give them a new link.
done-invitation-mailed = A new invitation will be mailed. The earlier links no longer work.
team-table = Invite several people from a table
team-table-file = Table of people
team-table-hint = Excel, ODS or CSV, with the columns name and email. Role and group are optional.
team-table-button = Invite them all
team-role-unknown = Use one of these roles: { $roles }.
team-table-rows = The table must have from 1 to { $limit } people.
done-roles-added = They all had an account or an invitation already, which serves here too.

sso-button = Sign in with your institutional account
sso-or-code = If your account is not on this list, use the code that the office gave you.
sso-expired = That sign-in was already used, or took too long. Please start again.
sso-cancelled = The sign-in was not completed. Please start again.
sso-failed = The answer of the sign-in service could not be confirmed. Please start again, and tell the office if it happens again.
sso-unreachable = The sign-in service does not answer. Please try again in a few minutes.
sso-other-domain = That account is not of this institution. Sign in with your institutional account.
sso-unverified = The sign-in service has not verified that account's email, so it cannot be used here.
sso-unknown = That account has no invitation, and is not on the list of any round or course. Ask the office to add your institutional email.
passwords-off = Sign in with your institutional account.
invitation-mail-sso =
    Hello, { $name },

    You have been given access. Open this link, and sign in with the institutional account of this address.

    { $link }
codes-unknown = Nobody on the list has that document.
invitation-page = Your account
invitation-confirm-title = Accept your new role
invitation-confirm-lead = Hello, { $name }. You already have an account as { $email }. Enter its password to accept.
invitation-confirm-button = Accept and sign in
invitation-no-password = I do not know that password
done-role-accepted = You now have your new role.
invitation-mail-role =
    Hello, { $name }:

    You have been given a new role. To accept it, open this link and enter a password, which may be your usual one. It expires in 7 days.

    { $link }
team-table-shared-email = This address is already in the row of { $name }. Each person needs their own.
sso-refused = You could not sign in
sso-other-account = Sign in and choose the account
sso-not-listed = That account is not on the list of { $place }. Use another account or your code, or ask the office to add it.
setup-zone-of-country = The most used in the country
account-correct = If your name or your address is wrong, an administrator can correct it.
codes-print-all = Print them all
codes-print-chosen = Print the ticked
team-links = Give each of these { $count } people their link. Download them now, since they are not shown again.
team-links-download = Download the links
team-links-show = See them here
screens-unpair = Unpair
team-department-unknown = No course belongs to “{ $department }”. The round's departments are: { $known }.
team-new-department = It is a department that the round does not have yet
team-department-empty = No courses
screens-last-seen = Last seen
screens-seen = last seen { $when }.
screens-never-seen = not seen yet.
