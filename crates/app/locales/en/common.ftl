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
home-your-work = Your work
home-lead = What do you need to do?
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
links-are-local = Links and QR codes open only on this computer. Ask whoever installed Ventanilla to set its public address.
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
desk-about-seats = Requests for a seat in a full course.
desk-about-grades = Grade checks and appeals.
desk-about-line = Tickets and appointments for the public.
home-hello = Hello, { $name }
home-all = Full list
home-see-all = See the full list, with what is archived
home-add-look = Add your institution’s logo, colour and contact details.
nav-pages = Pages of this section
nav-settings = Settings
next-step = Next step
office-is-at = Where to find us:
contact-title = Contact
contact-lead = The address and telephone that the public sees. If you leave them blank, it sees the institution’s.
label-address = Address
label-address-hint = Where people are served: street, building and office.
label-telephone = Telephone
label-country = Country
label-country-hint = From it we propose the time zone, the telephone prefix and a common grading scale. You can change them.
label-desk = Desk
label-link = Link
label-created = Created
label-status = Status
label-date = Date
label-cause = Cause
file-invitations = invitations
list-search = Search the list
list-empty = There is nothing yet.
list-total = Total
list-pages = Pages of “{ $name }”
list-shown = { $first } to { $last } of { $count }
list-earlier = Previous
list-later = Next
list-choose-page = Tick the rows of this page
list-choose-all = Tick all { $count } rows of the list
list-choose-first = Tick the first { $count } rows of the list
list-choose-others = { $count ->
    [one] Include the one that starts ticked on another page
   *[other] Include the { $count } that start ticked on other pages
}
list-none-chosen = Tick at least one row of the list.
country-other = Another country
country-ar = Argentina
country-bo = Bolivia
country-cl = Chile
country-co = Colombia
country-cr = Costa Rica
country-cu = Cuba
country-do = Dominican Republic
country-ec = Ecuador
country-es = Spain
country-gq = Equatorial Guinea
country-gt = Guatemala
country-hn = Honduras
country-mx = Mexico
country-ni = Nicaragua
country-pa = Panama
country-pe = Peru
country-pr = Puerto Rico
country-py = Paraguay
country-sv = El Salvador
country-uy = Uruguay
country-ve = Venezuela
open = Open
continue = Continue
step-of = Step { $step } of { $steps }
file-final-list = final list
file-attachment = attachment
next-term = Next term
unsent-files = The files were not kept: attach them again once the text is sent.
file-links = links
