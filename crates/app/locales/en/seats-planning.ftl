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
seats-no-courses = No courses yet. They appear as requests come in, or add them here to set their seats.
seats-listed-off = Any code can be asked for. A new or mistyped one appears here with no limit on its seats.
seats-listed-change = Change this in Settings
seats-add-course = Add or change a course or a group
seats-add-course-hint = What you leave blank stays as it is; a new group with no seats has no limit. Give its meetings so that clashes are checked.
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
seats-deny-rest-lead = { $count ->
    [one] The course is full, and 1 request is still pending.
   *[other] The course is full, and { $count } requests are still pending.
}
seats-deny-rest = Leave the rest without a seat
seats-label-last-day = Last day
seats-last-day-hint = After that day no seat is offered, no request is filed and no teacher answers.
seats-edit-group = Edit
seats-edit-course = Name, department and prerequisites
seats-prerequisites-hint = Codes with commas between them. “A or B” asks for either.
seats-more-seats-hint = If there is a waiting list, the seats that you add are offered to it at once.
seats-meetings-hint = Such as “Mon Wed 9:00-11:00”, or “by arrangement”.
seats-vacated = Left by group changes: { $count }
seats-ineligible-left-out = { $count ->
    [one] 1 request that does not meet the requirements is left out.
   *[other] { $count } requests that do not meet the requirements are left out.
}
seats-see-them = See them
seats-before-publishing-eligibility = The files have other columns, and you have not said whether any is a requirement, such as the teacher's consent.
seats-before-publishing-teachers = { $count ->
    [one] 1 teacher has not answered. Seats given later will be offered in order.
   *[other] { $count } teachers have not answered. Seats given later will be offered in order.
}

## Previews

seats-preview = Preview
upload-preview-title = Preview
upload-nothing-yet = The file has not been applied yet.
seats-plan-counts = With a seat: { $seated }. Without: { $others }.
seats-step-nothing = Nothing can be decided now: nobody is pending, or a better-placed request must be decided first.
seats-confirm-many = I have checked the unverified figures of those who get a seat ({ $count }).
seats-carry-out = Confirm and tell the students
done-seats-step = Done. Each student can see their result with their link or their code.
seats-results = Results
seats-result-none = No seat
seats-result-seat = Seat
seats-result-group = Seat in group { $name }

seats-allocation-title = Allocate the whole round
seats-allocation-lead = Each student, in order, gets the best set of the remaining seats with no clashes.
seats-held-left-out = { $count ->
    [one] 1 request on hold is left out, and no seat is kept for it.
   *[other] { $count } requests on hold are left out, and no seat is kept for them.
}
seats-publish = Publish the allocation
seats-nothing-to-publish =
    Nothing is left to publish. Granted: { $granted }. On the waiting list, and shown below: { $waiting }.
seats-see-request = See request { $number }
seats-no-way-to-tell = Those who came in a file have no link, and this server sends no mail. So that they learn their result, upload the roster and hand out their codes, or tell them yourself.
seats-publish-confirm = Every student will be told their result. Publish?
done-seats-published = The allocation is published. Each student can see their result with their link or their code.
seats-unmet = Seats that are lacking
seats-label-assigned = To be given
seats-label-full = Unmet: full
seats-label-clash = Unmet: clash
seats-what-if = What if a group had more seats?
seats-label-extra = More seats
seats-what-if-ask = See who would get in
seats-what-if-count = { $count ->
    [one] The result of 1 request would change.
   *[other] The results of { $count } requests would change.
}
seats-what-if-changes = Changes with more seats
seats-what-if-apply = Add these seats
seats-label-before = Now
seats-label-after = With more seats
seats-not-told-yet = The students have not been told yet.
seats-unmet-lead = This is how each course would stand if you published the allocation now.
seats-found-full = { $group } (full for { $count })
