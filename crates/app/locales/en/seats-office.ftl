demo-seats-office = Office: serve and allocate
demo-seats-languages = Office with no roster: check figures

seats-tab-office = Overview
seats-tab-requests = Requests
seats-tab-courses = Courses
seats-tab-allocation = Allocation
seats-tab-registrar = Registrar
seats-tab-history = History
seats-tab-uploads = Files
seats-tab-settings = Settings

## Headings of fields and columns

seats-label-number = No.
seats-label-request = Request
seats-label-document = Document
seats-label-name = Name
seats-label-email = Email
seats-label-course = Course
seats-label-code = Course code
seats-label-title = Course name
seats-label-group = Group
seats-label-groups = Groups asked for
seats-label-meetings = Timetable
seats-label-seats = Seats
seats-label-free = Seats left
seats-label-demand = Demand
seats-label-credits = Credits
seats-label-sum = Weighted sum
seats-label-tier = Priority
seats-label-position = Position
seats-label-status = Status
seats-label-filed = Filed
seats-label-reason = Reason
seats-label-entered = Entered
seats-label-result = Result
seats-label-why = What the student reads
seats-label-task = Task
seats-label-when = When
seats-label-who = Who
seats-label-what = What happened
seats-label-teacher = Teacher
seats-label-link = Private link
seats-label-wanting = Eligible students
seats-label-answer = Answer
seats-label-leaves = Leaves group
seats-label-joins = Joins group
seats-label-lacks = Lacks
seats-label-effect = Effect
seats-label-list = Show
seats-label-question = Question
seats-label-options = Options
seats-yes = yes
seats-no = no
seats-no-limit = No limit
seats-erased = Data erased
seats-shown = The first { $shown } of { $total } are shown.

seats-status-unverified = Unverified
seats-status-flagged = Possible repeat
seats-status-exception = Served out of order
seats-status-change = Group change
seats-status-waived = Requirement waived
seats-status-stranded = Its group is gone
seats-count-offered = On offer
seats-count-taken = Given or on offer
seats-count-pending = In line
seats-count-undecided = Undecided
seats-count-held = On hold
seats-count-granted = Granted
seats-count-unseated = No seat

## Serving

seats-office-title = Serve requests
seats-serve-next = Serve the next
seats-all-courses = All courses
seats-open-now = Being served
seats-up-next = Next in order
seats-none-yet = There are no requests yet.
seats-public-link = Students file at
seats-hand-codes = Give them their access codes too
done-seats-nobody = No request is pending.
done-seats-granted = Request { $n } was granted.
done-seats-denied = Request { $n } was denied.
done-seats-turned-away = Request { $n } was left without a seat.
done-seats-held = Request { $n } is on hold.
done-seats-released = Request { $n } is back in line.

seats-file-for = File at the window
seats-file-for-lead = For someone who has come in person. The figures that you type count as confirmed.
seats-window-roster = For a student on the roster, the document is enough: the rest comes from there.
seats-hand-link = Give the student this private link. Any earlier link to this request no longer works.

seats-decision = Decision
seats-repeats = The same document has another request for this course. Check which is genuine:
seats-check-figures = Check the figures
seats-check-figures-hint = The student typed them. Compare them with the record, and correct them if need be.
seats-confirm-figures = Confirm the figures
seats-confirm-first = The seat can be granted once the figures are confirmed.
seats-is-first = This is the first pending request of its course.
seats-take = Serve it now
seats-exception-reason = Reason for the exception
seats-exception-hint = Other requests come first. The exception stays in the history, with your name.
seats-take-exception = Serve out of order
seats-open-by = { $name } has it open. If it is not decided by { $time }, it goes back in line.
seats-open-until = If you do not decide it by { $time }, it goes back in line.
seats-back-in-line = The request had already gone back in line, and your decision was not saved. Serve it again.
seats-grant = Approve the seat
seats-turn-away = Say there is no seat
seats-deny = Deny
seats-deny-hint = It is needed to deny or to hold, and the person will read it.
seats-hold = Put on hold
seats-release = Put back in line
seats-is-held = It will not be served, and no seat is kept for it, until you return it to the line. It keeps its place.
seats-student-reads = The student reads:
seats-cancel = Cancel the seat
seats-cancel-hint = It is needed to cancel the seat, and the student reads it.
seats-accept-for = Accept for the student
seats-more-actions = More actions: correct figures, give a new link or withdraw
seats-relink = Issue a new link
seats-relink-confirm = The current link will stop working. Issue a new one?
seats-withdraw-for = Withdraw for the student
seats-reopen = Undo: put it back in line
seats-unmark = Remove the “entered” mark
seats-cancel-adds-seat = The seat that they left has gone to someone else. If you cancel the change, their old group gets one more.
seats-their-order = Their requests, most important first
seats-in-the-roster = In the roster
seats-would-cost = { $seat }: the student of request { $number } would lose { $course }, which matters more to them.
seats-held-ahead = { $seat }: request { $held }, on hold and better placed than { $number }, could be left with no seat.
seats-verified-twin = This document already has other figures, which were verified. Anyone could have typed those of this request.
seats-overwrite = Replace the verified figures too
seats-what-is-missing = What it lacks
seats-amend = Record “{ $value }” for “{ $column }”
seats-waive-reason = Reason for waiving it
seats-waive-hint = It goes in the history, with your name. The request returns to its rank.
seats-waive = Waive the requirement

seats-any-status = Any status

## The registrar

seats-registrar-title = Seats to enter
seats-registrar-lead = Tick each change once it is in the registrar's system.
seats-registrar-none = Nothing to do. Granted seats appear here, and so do entered ones that are later given up.
seats-task-entered = Enter
seats-task-removed = Remove
seats-list-awaiting = To do
seats-list-entered = Already entered
seats-list-seat = Every seat
seats-task-moved = Change group
seats-task-returned = Move back
seats-unknown-group = Their present one
seats-flip-ticked = Set or clear the mark of entered
seats-mark-ticked = Mark as done
seats-none-ticked = No row was chosen. Tick their boxes in the list first.
done-seats-marked = { $n ->
    [one] 1 row was updated.
   *[other] { $n } rows were updated.
}

## The history

seats-history-none = Nothing has happened in this round yet.
seats-see-exceptions = See the exceptions
seats-older = Older
seats-automatic = Automatic
seats-event-configured = Settings changed
seats-event-course = Groups or seats of { $course } set
seats-event-timetable = A student's timetable set
seats-event-filed = Filed for { $course }
seats-event-corrected = Figures confirmed or corrected
seats-event-confirmed = { $count ->
    [one] Figures confirmed on one request
   *[other] Figures confirmed on { $count } requests
}
seats-event-reordered = A student reordered their requests
seats-event-taken = Taken as the first in the round
seats-event-taken-in-course = Taken as the first in its course
seats-event-returned = Back in line
seats-event-entered = Entered by the registrar
seats-event-removed = Removed by the registrar
seats-event-relinked = New private link
seats-event-allocated = Allocation published. Requests: { $count }. Seats: { $seated }.
seats-event-described = Department or prerequisites of { $course } changed
seats-event-answered = Answer for { $group }: takes { $seats }
seats-event-regrouped = The groups asked for changed
seats-event-screened = { $count ->
    [0] Meets the requirements
    [one] Lacks one requirement
   *[other] Lacks { $count } requirements
}
seats-event-reopened = Decision undone: back in line
seats-refused-over-roster = These figures come from the roster. Only the round's own office can change them.
seats-not-required = Nothing is required of that column.
seats-tab-preparation = Preparation
