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
seats-label-lent = Average for first-term students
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
seats-prerequisites-hint = As in “(CHEM110 or CHEM111) and MECH240”. Commas ask for all.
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
seats-no-way-to-tell = This server sends no mail. Those who came in a file see their result through a link that you hand out.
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
seats-new-group = Which group to open
seats-new-group-lead = We try each timetable in use by the real rule. The new group would be the last choice of those who ask for that course.
seats-new-group-incomplete = The round is too large to try every timetable. These are the best of those tried.
seats-new-group-seats =
    { $count ->
        [one] It would seat 1 student who is left out now.
       *[other] It would seat { $count } students who are left out now.
    }
seats-new-group-needs =
    { $count ->
        [one] It needs 1 seat.
       *[other] It needs { $count } seats.
    }
seats-new-group-displaces =
    { $count ->
        [one] 1 other request would lose its seat.
       *[other] { $count } other requests would lose their seats.
    }
seats-new-group-none = No new group, at the hours in use, would seat anyone else.
seats-new-group-most = With at most this many seats
seats-open-group = Open this group
seats-open-group-confirm = It will be the last choice of those waiting for a seat in the course. Open it?
done-seats-group-opened = The group is open. This is the allocation now.
seats-copy = Copy for another term
seats-copy-lead = The new round has the same form, requirements, columns, rules and team. It has no dates, courses or students.
seats-links = Links to hand out
seats-links-lead = Each link shows an imported request's result, and can withdraw it. Give it to its student alone.
seats-links-none = There are no imported requests. Whoever files on the page gets their link there.
seats-links-slip = See your request's result here:
seats-label-average = The average that sets the order
seats-label-scale = Top mark
seats-an-average = Average
seats-field-scale = A request already has an average of { $average }.
seats-field-prerequisites = Leave only courses: { $why }.
seats-activity-hint = Such as “Lecture” or “Lab”. If the course has several, each seat takes a group of each.
seats-field-activity = The course has several activities. Say which this group's is.
seats-field-other-activities = The other groups have no activity. First edit one of them and give its own, such as “Lecture”.
seats-refused-activities = A course takes up to { $limit } activities, and a million combinations of groups.
seats-refused-other-activities = Request { $number } has a seat, and would be left without one group of each activity.
seats-lookalike = Another request has a document that differs only in its hyphens. If it is the same person, keep their requests under one document.
seats-lookalikes = Requests { $one } and { $other } have documents that differ only in their hyphens, and count as two students.
seats-compare = Another condition: a number, a date or a text
seats-compare-hint = Write dates as 2027-03-26. For a date, “above” is after.
seats-compare-at-least = is at least
seats-compare-at-most = is at most
seats-compare-above = is above
seats-compare-below = is below
seats-compare-is = is
seats-compare-is-not = is not
seats-label-column = Column
seats-label-comparison = Condition
seats-field-bound = Check the value: { $why }
seats-give-tier = Give priority, without requiring it
seats-tier-needs-roster = A tier can come only from the roster, since anyone could type it in a form.
