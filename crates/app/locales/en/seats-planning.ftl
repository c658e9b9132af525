## A round and its settings

seats-new-lead = It takes requests at once. Dates, seats and a roster can be added afterwards.
seats-name-hint = Students see it. For example, “Engineering, 2027-1”.
seats-create = Create the round
done-seats-created = The round is open.
seats-settings-dates = Name and dates
seats-settings-rules = Rules
seats-label-opens = Filing opens
seats-label-closes = Filing closes
seats-label-starts = Serving starts
seats-starts-hint = Students see it, and nobody is served earlier.
seats-label-lent = P.A.P.P.I. for first-term students
seats-lent-hint = They have none of their own. If this is empty, they go last.
seats-label-cap = Most seats for one student
seats-label-offer = Hours to accept an offer
seats-offer-hint = A seat that comes free is kept this long for the next student who can use it.
seats-label-listed = Take requests only for the courses that the office has added

## Courses

seats-demand-title = Demand by course
seats-upload-groups-link = Upload the groups
seats-no-courses = No courses yet. They appear as requests come in, or add them here to set their seats.
seats-listed-on = Only the courses that the office has added can be asked for.
seats-listed-off = Any code can be asked for. A new or mistyped one appears here with no limit on its seats.
seats-listed-change = Change this in Settings
seats-add-course = Add or change a course or a group
seats-add-course-hint = With no seats there is no limit. Give a group and its timetable to have clashes checked.
seats-meetings-example = Mon Wed 9:00-11:00
seats-field-meetings = Write it as “Mon Wed 9:00-11:00”: { $why }.
seats-field-group = Name the group: this course has groups or a timetable.
seats-all-requests = All its requests
seats-serve-one-by-one = Serve one by one
seats-whole-course = Whole course
seats-course-closed = This course takes no requests. Add it again under Courses to open it.
seats-close-course = Stop offering this course
seats-close-confirm = It will lose its groups and take no more requests. Go on?
seats-many-at-once = Decide several at once
seats-grant-top = Seats to grant, in order
seats-grant-top-hint = You will see who gets them before anything changes.
seats-deny-rest-lead = The course is full. Requests still pending: { $count }.
seats-deny-rest = Deny the rest

## Previews

seats-preview = Preview
seats-preview-title = Preview
seats-nothing-yet = Nothing has changed yet.
seats-plan-counts = With a seat: { $seated }. Without: { $others }.
seats-step-nothing = Nothing can be decided now: nobody is pending, or a better-placed request must be decided first.
seats-confirm-many = I have checked the unverified figures of those who get a seat ({ $count }).
seats-carry-out = Confirm and tell the students
done-seats-step = Done. Each student can see their result.
seats-results = Result of each request
seats-result-none = No seat
seats-result-seat = Seat
seats-result-group = Seat in group { $name }

seats-allocation-title = Allocate the whole round
seats-allocation-lead =
    Students take turns in the rule's order, and each gets their best clash-free set of the seats left.
seats-held-left-out = Requests on hold take no part, and no seat is kept for them: { $count }.
seats-publish = Publish the allocation
seats-publish-confirm = Every student will be told their result. Publish?
done-seats-published = The allocation is published. Each student can see their result.
seats-unmet = Met and unmet demand
seats-label-assigned = To be given
seats-label-full = Unmet: full
seats-label-clash = Unmet: clash
seats-what-if = What if a group had more seats?
seats-label-extra = More seats
seats-what-if-ask = See who would get in
seats-what-if-count = Requests that would end otherwise: { $count }.
seats-what-if-changes = Changes with more seats
seats-what-if-apply = Add these seats
seats-label-before = Now
seats-label-after = With more seats

## Files

seats-uploads-lead =
    Excel, OpenDocument or CSV, with the columns in any order. You see a preview before anything changes.
seats-topic-roster = Roster
seats-topic-groups = Groups and seats
seats-topic-timetables = Students' timetables
seats-topic-requests = Requests
seats-about-roster = With a roster, students sign in, and nobody has to type or check figures.
seats-about-groups = The extra seats of each group, and when it meets.
seats-about-timetables = The classes that they already have, so that no seat clashes with them.
seats-about-requests = Those gathered elsewhere, such as in Google Forms. Repeats are allowed.
seats-file-roster = Roster file
seats-file-groups = Groups file
seats-file-timetables = Timetables file
seats-file-requests = Requests file
seats-columns-roster =
    Columns: document, name, credits, weighted sum; optionally email and tier (1, 2…, which ranks ahead of the
    P.A.P.P.I.). 0 credits is a first term.
seats-columns-groups = Columns: course, group, seats, meetings (such as “Mon 9-11; Wed 9-11”); optionally name.
seats-columns-timetables = Columns: document, meetings. A student may have several rows.
seats-columns-requests =
    Columns: document, course, credits, weighted sum; optionally groups, reason and timestamp. Students on the roster
    need no figures. The “sobrecupo” text format works too.
seats-upload-sample = First rows, as they were read
seats-apply = Apply
seats-upload-empty = The file has no rows under its header.
seats-upload-refused = Nothing was changed, because of { $subject }. { $why }
seats-upload-course = this round takes no requests for “{ $course }”
seats-upload-group = { $course } has no group “{ $group }”
seats-want-name = a name of up to 120 characters
seats-want-email = an email address, or an empty cell

seats-roster-counts = Students: { $count }. In their first term: { $first }. With no email: { $silent }.
seats-roster-effect = Students will sign in to file, and their requests in line will take these figures.
seats-roster-leaving = Students on the current roster who are not in this file, and will lose access: { $count }.
seats-roster-now = Students on the roster now: { $count }.
seats-roster-remove = Remove the roster
seats-roster-remove-confirm = Anyone will be able to file, typing their own figures. Remove the roster?
seats-groups-counts = Courses: { $courses }. Groups: { $groups }. Seats: { $seats }.
seats-groups-effect =
    These replace the groups of the same courses. Requests will be taken only for courses that the office has added.
seats-timetables-counts = Students whose timetable will be replaced: { $count }. The rest keep theirs.
seats-requests-counts = Requests to add after those already in the round: { $count }. Their figures count as confirmed.
seats-requests-roster =
    For students on the roster, the roster's figures are used. Requests from people who are not on it: { $count }.
seats-requests-serves = “atender” lines, which are passed over because importing serves nobody: { $count }.
done-seats-roster = The roster is in place. The access codes are under Codes.
done-seats-groups = The groups are in place.
done-seats-timetables = The timetables are in place.
done-seats-requests = The requests were imported.
