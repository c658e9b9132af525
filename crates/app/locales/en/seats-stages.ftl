## A round's first page

seats-overview-title = Where the round stands
seats-see-next-step = See the next step
seats-nothing-due = Nothing is waiting for you
seats-nothing-due-why = If a seat comes free, it is offered to the waiting list, in order, by itself.
seats-department-empty =
    No course belongs to your department. If the groups have been uploaded, ask the office to check that the department
    has the same name there and under Team.
seats-at-the-window = At the window
seats-ends-on = The last day is { $day }.
seats-ended-on = The round ended on { $day }. No more seats are offered.
seats-how-to-reopen = Students cannot file either. To reopen it, change or clear the last day.
seats-no-last-day = Seats that come free will be offered with no end date.
seats-set-last-day = Set the last day
seats-stage-files = Files
seats-stage-files-state = Courses: { $courses }. Students: { $students }. Requests: { $requests }.
seats-stage-files-next = Gather the requests
seats-stage-files-why = Upload the groups, the roster and the answers to your form, or share the link below with your students.
seats-stage-files-go = Start
seats-type-courses = No files? Type the courses and their seats
seats-stage-eligibility = Requirements
seats-stage-eligibility-state = Requests that are not eligible: { $count }.
seats-stage-eligibility-none = Nothing is required.
seats-stage-eligibility-next = Say what is required
seats-stage-eligibility-why = The files have other columns. If one is a requirement, such as the teacher's consent, say so before allocating.
seats-stage-eligibility-go = Review the requirements
seats-stage-teachers = Teachers
seats-stage-teachers-state = Groups answered: { $answered }. Not answered: { $awaited }.
seats-stage-teachers-none = Optional: ask them how many students they will take.
seats-stage-teachers-next = Some teachers have not answered
seats-stage-teachers-why = You can remind them, or allocate now: seats that they give later will be offered in order.
seats-stage-teachers-go = See who is missing
seats-stage-decide = Allocation
seats-stage-decide-state = To decide: { $undecided }. Granted: { $granted }. On offer: { $offered }.
seats-stage-decide-next = Decide the requests
seats-stage-decide-why = You can decide them all at once, by course or one at a time. The rule's order always holds.
seats-stage-decide-go = Look and decide
seats-stage-registrar = Registrar
seats-stage-registrar-state = To do: { $count }. Entered: { $entered }.
seats-stage-registrar-next = Enter the seats
seats-stage-registrar-why = Some changes are not yet in the registrar's system.
seats-stage-registrar-go = See the list

## Requirements

seats-eligibility-lead = A request that is not eligible takes no seat, but keeps its rank in case that is mended or you waive it.
seats-required-now = What is required
seats-required-nothing = No answer or roster value is required yet.
seats-required-unasked =
    Whoever files at the link for students is not asked “{ $column }”, and so will not be eligible. If you use that
    link, add the question in the same words.
seats-unrequire = Stop requiring it
seats-require-nothing = Go on without requiring anything
seats-see-ineligible = See those that are not eligible ({ $count })
seats-prerequisites-on = The prerequisites of { $count ->
    [one] 1 course
   *[other] { $count } courses
} are checked.
seats-prerequisites-off = Courses with prerequisites: { $count }. They are not checked until you upload the courses passed.
seats-require-title = Require an answer or a roster value
seats-require-hint = Tick the values that will do. The other requests are no longer eligible.
seats-require = Require it
seats-required-value = Value required
seats-request-count = { $count ->
    [one] 1 request
   *[other] { $count } requests
}
seats-blank-count = { $count ->
    [one] 1 request lacks this, and would not qualify.
   *[other] { $count } requests lack this, and would not qualify.
}
seats-no-columns = The other columns of your files appear here, and the questions that you add to the form.
seats-require-no-value = Tick at least one value.
seats-require-too-many = There can be up to { $limit } requirements. Remove one first.

## The student's form

seats-questions-title = Student's form
seats-questions-lead = Add up to five questions of your own. When you save one, there is room for the next.
seats-options-hint = One on each line. With no options, the answer is free text and may be left out.
seats-privacy-hint = It is shown above the button that sends the form.
seats-question-required =
    “{ $column }” is a requirement, and after this change nobody else could meet it. Leave the question as it was, or
    stop requiring it under Requirements.

## Teachers

seats-teachers-lead = Each group has a private link, which needs no account. The teacher's answer sets the group's seats.
seats-teachers-mail = Mail the link or a reminder ({ $count })
seats-teachers-confirm = Each teacher who has not answered will be mailed. Send?
seats-teachers-no-email = { $count ->
    [one] 1 teacher has no email. Copy their link, or open the group to add it.
   *[other] { $count } teachers have no email. Copy their links, or open each group to add them.
}
seats-teachers-download = Download the links for Excel
seats-teachers-all = See every group
seats-teachers-awaited = See only those not answered
seats-teachers-none = No group that students want is without an answer.
seats-teachers-no-groups = There are no groups yet. Their links appear here once the office uploads or types them.
done-seats-teachers-mailed = { $n ->
    [one] 1 letter is on its way.
   *[other] { $n } letters are on their way.
}
done-seats-teacher-relinked = The old link no longer works. Hand out this one.
seats-teacher-link = The teacher's private link
seats-teacher-takes = Takes { $count }
seats-teacher-mailed = Mail requested on { $day }
seats-teacher-question = { $count ->
    [0] So far, no eligible student has asked for your group.
    [one] 1 eligible student wants your group.
   *[other] { $count } eligible students want your group.
} How many will you take?
seats-teacher-seats = Students that you will take
seats-teacher-hint = All the extra seats, counting those already given. Write 0 if you will take nobody.
seats-teacher-send = Send my answer
seats-teacher-now = The group's extra seats for now: { $seats }. Already given or on offer: { $taken }.
seats-teacher-order = Seats are given in the order that the rule sets. You can come back to this link to change your answer.
seats-teacher-until = You have until { $day }.
seats-teacher-least = { $count } have already been given or offered. To take fewer, ask the office.
done-seats-answered = Thank you. Your answer was recorded.
seats-teacher-subject = Extra seats in { $course }: how many students will you take?
seats-teacher-reminder-subject = Reminder: extra seats in { $course }
seats-teacher-mail =
    { $course } ({ $round })

    { $question }

    Answer at this private link. You need no account. Do not share it.
    { $link }
seats-teacher-not-reached = The mail was not delivered
