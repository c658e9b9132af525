other-language = Español
other-language-code = es
skip-to-content = Skip to the content
nav-account = Account and language
nav-sections = Sections
offline = Offline. What you see may be out of date; still trying.
footer = Runs on Ventanilla, open-source software.

desk-seats = Seats
desk-grades = Grades
desk-line = Line
desk-question-seats = Who gets the extra seat in a full course?
desk-question-grades = Is this grade right, and if not, what went wrong?
desk-question-line = When will I be served, and may I leave meanwhile?

role-admin = Administrator
role-officer = Officer
role-department = Department officer
role-coordinator = Coordinator
role-professor = Professor
role-manager = Manager
role-regional = Regional manager
role-observer = Read only
role-clerk = Counter clerk
role-kiosk = Kiosk
role-display = Wall display
role-student = Student

home-title = Home
home-heading = One rule for everyone, with the reasons in plain sight
home-your-work = Your work
home-lead = Choose what you came for, or where you work.
home-nothing = Nothing is open at the moment.
home-not-set-up =
    The first account has yet to be created. Open the link that the server printed when it started, or restart it for a
    new one.
home-no-roles = Your account has no work assigned, or the desk where you work is turned off. Ask an administrator.
home-none-seats = No rounds yet. Create one to start taking requests.
home-none-grades = No courses yet. Create one to audit its grades and take appeals.
home-none-line = No branches yet. Create one to start issuing tickets.
home-new-seats = New round
home-new-grades = New course
home-new-line = New branch
home-quick-check = Quick check

demo-notice = Demo: all people and data are made up.
demo-switch = Switch role
demo-lead = Enter any role with one click. Nothing you do here is kept.
demo-enter-as = Enter as
demo-admin = Enter as the administrator

save = Save
cancel = Cancel
links-are-local =
    Links and QR codes open only on the computer where Ventanilla is installed. To use them on other devices or phones,
    ask whoever installed it to set its public address.
copy = Copy
download-xlsx = Download for Excel
download-csv = CSV (for other programs)
print = Print
search = Search
invite = Invite
revoke = Revoke
go-back = Go back
go-home = Go to the home page
optional = (optional)
no-matches = Nothing matches your search.
done-saved = Changes saved.

label-name = Name
label-email = Email
label-document = Identity document or student id
label-time-zone = Time zone
label-role = Role
label-slug = Short name for the web address
label-slug-hint = Lower-case letters, digits and hyphens. It cannot be changed later.

month = { $month ->
    [1] January
    [2] February
    [3] March
    [4] April
    [5] May
    [6] June
    [7] July
    [8] August
    [9] September
    [10] October
    [11] November
    *[12] December
    }
date = { $day } { $month } { $year }
date-time = { $date }, { $time }
file-allocation = allocation
file-appointment = appointment
file-arrivals = arrivals
file-audit = grade audit
file-codes = codes
file-marks = marks
file-personal-data = personal data
file-policy = rules
file-report = report
file-requests = requests
file-seats = seats
file-teachers = teachers
upload-expired = The file is kept for half an hour, and that has passed. Choose it again.
upload-confirm = Confirm
upload-field-name = Name
upload-field-email = Email
upload-field-role = Role
upload-field-group = Group or department
upload-field-student-id = Student id
upload-field-middle-name = Middle name
upload-field-surname = Surname
upload-field-second-surname = Second surname
