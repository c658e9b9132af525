## Uploading files

seats-uploads-lead = Upload them as you got them, in Excel, OpenDocument or CSV. You will see a preview before anything changes.
seats-topic-roster = Roster
seats-topic-groups = Groups and seats
seats-topic-timetables = Students' timetables
seats-topic-requests = Requests
seats-about-roster = With a roster, students sign in, and nobody has to type or check figures.
seats-about-groups = Each group's extra seats, its meetings and its teacher.
seats-about-timetables = The classes that they already have, to avoid clashes and to recognise group changes.
seats-about-requests = The answers to a form. If you later upload a longer export, only the new ones are added.
seats-file-roster = Roster file
seats-file-groups = Groups file
seats-file-timetables = Timetables file
seats-file-requests = Requests file
seats-columns-roster = Document, name and average (or credits and weighted sum); it may have email and tier.
seats-columns-groups = Course, group, seats and meetings; it may have name, teacher, department, prerequisites and dates.
seats-columns-timetables = Document, meetings, course and group. A student may have several rows.
seats-columns-requests = Document, course and, with no roster, average. Other columns are kept.
seats-apply = { $faulty ->
    [0] Apply
    [one] Apply, and set 1 row aside
   *[other] Apply, and set { $faulty } rows aside
}
seats-upload-empty = The file has no rows under its header.
seats-roster-overtaken = Someone changed the roster while this file was going in, and their change stands. Check the roster, and upload the file again if it is still needed.
seats-upload-refused = Nothing was changed, because of { $subject }. { $why }
seats-upload-course = this round takes no requests for “{ $course }”
seats-upload-group = { $course } has no group “{ $group }”, nor any other; upload its groups first
seats-want-name = a name of up to 120 characters
seats-want-email = an email address, or an empty cell

seats-roster-counts = Students: { $count }. With no average, who count as first-term until you verify one: { $first }. With no email: { $silent }.
seats-roster-effect = Students will sign in to file, and their requests in line will take these figures.
seats-roster-has-courses =
    This file does not look like a roster: it has the column “{ $column }”. If it holds the answers to a form, upload it
    under “Requests”; here it would file no request.
seats-roster-leaving = Leaving the roster ({ $count }): they lose access, and their requests are no longer eligible. { $names }
seats-roster-unlisted = Applicants who are not on the roster ({ $count }), and who keep the figures of their requests: { $names }
seats-roster-remove = Remove the roster
seats-roster-remove-confirm = Anyone will be able to file, typing their own figures. Remove the roster?
seats-groups-counts = Courses: { $courses }. Groups: { $groups }. Seats: { $seats }.
seats-groups-effect = Requests will be taken only for the courses that the office has added.
seats-timetables-counts = { $count ->
    [one] 1 student’s timetable will be replaced. The others keep theirs.
   *[other] The timetables of { $count } students will be replaced. The others keep theirs.
}
seats-requests-roster = Figures are taken from the roster.
seats-requests-serves = “atender” lines, which are passed over because importing serves nobody: { $count }.
done-seats-roster = The roster was loaded.
done-seats-roster-removed = The roster was removed. The requests stand, and anyone can now file with no code.
done-seats-groups = The groups are in place.
done-seats-timetables = The timetables are in place.
done-seats-requests = The requests were imported.
seats-topic-passed = Courses passed
seats-about-passed = What each student has passed, to check prerequisites against.
seats-file-passed = File of courses passed
seats-columns-passed = Document and course, with a row for each course passed.
seats-optional-files = Other files: timetables and courses passed
seats-loaded-groups = { $count ->
    [one] 1 course
   *[other] { $count } courses
}
seats-loaded-roster = { $count ->
    [one] 1 student
   *[other] { $count } students
}
seats-loaded-requests = { $count ->
    [one] 1 request
   *[other] { $count } requests
}
done-seats-passed = The courses passed were loaded.

## The preview

upload-rows-new = New rows
upload-rows-unchanged = Already here
upload-rows-changed = Changed rows
upload-rows-faulty = Faulty rows
seats-rows-affected = Requests affected
seats-row-number = Row { $row }
seats-faulty-hint = Mend them here and check again. Those that you leave are set aside in a list, and can be mended later.
seats-use-as-is = Use it as it is
seats-check-again = Check again
upload-preview-stale = The data has changed since the preview, or the file was already applied. This is what it would do now.
seats-only-adds = Only add and update: remove nothing that this file leaves out
upload-blocked = The file cannot be read like this.
upload-say-columns = If it is the right one, say below what each column holds.
seats-other-file = Choose another file
seats-read-as = It is read as “{ $topic }”.
seats-mostly-faulty = Most rows have problems. Check that this is the right file.
seats-requests-go-last = The groups and the roster are uploaded before the requests.
seats-columns-kept = These columns are kept too: { $names }
seats-columns-unused = These columns are not used: { $names }
seats-affects = { $count ->
    [one] It affects 1 request already received, which is listed below.
   *[other] It affects { $count } requests already received, which are listed below.
}
seats-upload-stranger = { $document } is not on the roster
seats-upload-near-match = { $document } matches nobody, but there is { $other }, which differs only in leading zeros or punctuation
seats-upload-strangers = Documents in neither the roster nor the requests ({ $count }), which are kept in case they appear: { $names }
seats-groups-no-seats = The file gives no seats: new groups have 0 until their teachers answer.
seats-groups-answered = Groups in which the teacher's answer stands, and not the file's seats: { $count }.
seats-groups-removed = Groups that are removed because the file does not have them ({ $count }): { $names }
seats-timetables-no-groups = The file gives no groups: group changes are recognised, but the seats that they leave cannot be offered.
seats-passed-counts = Students: { $count }. Courses of the round with prerequisites: { $courses }.
seats-requests-repeats = Rows that repeat a student and a course: { $count }. Each student gets only one seat in a course.
seats-requests-ineligible = { $count ->
    [one] 1 of the new rows does not meet the requirements.
   *[other] { $count } of the new rows do not meet the requirements.
}
seats-requests-overruled = Rows whose average differs from the roster's: { $count }.
seats-effect-stranded = Loses every group that it asked for
seats-effect-restored = Gets back a group that it asked for
seats-effect-status = Becomes “{ $status }”
seats-effect-lacks = Is no longer eligible
seats-effect-figures = Its figures change
seats-effect-meetings = The meetings of its seat change
seats-effect-change = Becomes a group change

## The columns

upload-pick-columns = How each column was read
upload-read-again = Read again
seats-column-kept = Something else (kept)
seats-column-unused = Not used
seats-column-group = Group
seats-column-groups = Groups asked for
seats-column-seats = Seats
seats-column-meetings = Meetings
seats-column-days = Days
seats-column-starts = First day
seats-column-ends = Last day
seats-column-title = Course name
seats-column-department = Department
seats-column-prerequisites = Prerequisites
seats-column-teacher = Teacher
seats-column-teacher-email = Teacher's email
seats-column-name = Name
seats-column-middle-name = Middle name
seats-column-surname = Surname
seats-column-second-surname = Second surname
seats-column-email = Email
seats-column-weighted-sum = Weighted sum
seats-column-tier = Tier
seats-column-timestamp = Date and time sent
seats-column-request-date = Request date
seats-column-completion-time = Completion time
seats-column-start-time = Start time
seats-column-date = Date
seats-column-time = Time

## Rows set aside

seats-set-aside-title = Rows set aside
seats-set-aside-lead = They were not imported, and do not count in the allocation. Mend them, or dismiss them if they are not needed.
seats-set-aside-count = { $count ->
    [one] 1 row was set aside, and not imported.
   *[other] { $count } rows were set aside, and not imported.
}
seats-set-aside-see = Review
seats-set-aside-none = No rows are set aside.
seats-mend-rows = Mend these rows
seats-dismiss-row = Dismiss
seats-dismiss-all = Dismiss them all
seats-dismiss-confirm = They will leave this list. You can still mend them by uploading the file again. Continue?
seats-roster-new-addresses = The address changes for { $names }. They will be signed out, and get new links to their requests. In all: { $count }.
upload-erased-left-out =
    { $count ->
        [one] 1 row is left out, because that person's data was erased.
       *[other] { $count } rows are left out, because those people's data was erased.
    }
seats-erased-are-back =
    { $count ->
        [one] 1 row about a person who was erased will be stored again.
       *[other] { $count } rows about people who were erased will be stored again.
    }
seats-readmit-erased = The erased people asked to come back: store their rows
seats-requests-unverified = Rows with figures that the student typed, which you verify before giving a seat: { $count }.
seats-overlooked = Is the column “{ $column }” needed? It seems to hold { $kind }, and was not used for that.
seats-common-fault = { $count } rows have the same fault. In cell { $cell }: { $cause }.
seats-common-fault-scale = { $count } rows have the same fault. In cell { $cell }: { $cause }. If your scale is another, change the top mark in the round's settings.
seats-upload-waits = it waits for row { $row }, which is faulty and holds another part of the same course
seats-upload-activity = { $course } has several activities, and some group does not say which is its own
seats-upload-own-group = the student is already in the group that they ask for
seats-groups-activities = Courses that take one group of each activity: { $count }.
seats-groups-no-meetings = No meetings were read. New groups will clash with nothing.
seats-groups-unreadable = The prerequisites of these courses were not understood ({ $count }): { $names }. If you upload the courses passed, you will have to review each request for them.
seats-not-understood = The office checks them, because { $why }.
seats-prerequisites-read = How the prerequisites were understood ({ $count })
seats-rows-revised = Answers that changed
seats-label-change = Change
seats-gone = Requests that the file no longer has: { $count }
seats-gone-hint = Tick those to withdraw. The others stay in line.
seats-gone-moved = Their answer now asks for { $course }.
seats-gone-seated = It has a seat or is on hold, which is changed on its own page.
seats-last-import = Last file: “{ $file }”, { $when }.
seats-undo = Undo
seats-undo-confirm = The round will be as it was before that file. Undo it?
seats-undo-refused = It can no longer be undone: later requests or decisions rest on that file.
done-seats-undone = The last file was undone.
seats-status-unfiled = A request's import was undone
seats-event-course-dropped = The import of { $course } was undone
seats-column-activity = Activity
seats-column-course-number = Course number
seats-column-reference = Group's reference (CRN)
seats-column-end-time = End time
seats-column-dates = Range of dates
seats-column-day = Hours on { $day }
seats-file-is-verified = I have checked those figures against the registrar's
seats-passed-others = Rows of courses that were not passed, and do not count: { $count }.
seats-column-result = Result
