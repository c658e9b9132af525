grades-final-list = Final list
grades-see-final-list = See the final list
grades-column-grade = Grade
grades-column-official = Official scale
grades-column-origin = Source
grades-column-pending = Pending
grades-column-graded = With a grade
grades-column-pass-rate = Pass rate (%)
grades-column-mean = Mean
grades-group-figures = Pass rate and mean by group
grades-for-registrar = Excel for the registrar
grades-for-platform = CSV for a learning platform
grades-origin-gradebook = Gradebook, version { $number }
grades-origin-justified = Gradebook, version { $number }; justified
grades-origin-earlier-gradebook = Earlier gradebook, version { $number }
grades-origin-correction = Change-of-grade form { $number }
grades-origin-appeal = Appeal { $number }
grades-doubt-needs-new-decision = Needs a new decision
grades-doubt-undecided = To be corrected or justified
grades-doubt-appealed = Open appeal
grades-doubt-left-out = Not in the latest version
grades-doubt-two-groups = In two groups
grades-doubt-unchecked = Not checked
grades-doubt-not-enrolled = Not on the registrar's list
grades-doubt-other-group = Enrolled in another group
grades-enrolled = Registrar's list
grades-compare-enrolled = Compare with the registrar's list
grades-enrolled-lead = Upload the official list to learn who is enrolled and in no gradebook, and the reverse.
grades-enrolled-hint = Excel or CSV, with the student's id. The name and the group are optional.
grades-enrolled-count =
    { $count ->
        [one] The list has 1 student.
       *[other] The list has { $count } students.
    }
grades-enrolled-agree = The gradebooks and the list have the same students.
grades-enrolled-empty = The file has no students.
grades-enrolled-dropped =
    { $count ->
        [one] It replaces the earlier list, which had 1 student that this one lacks.
       *[other] It replaces the earlier list, which had { $count } students that this one lacks.
    }
grades-enrolled-forget = Remove the list
grades-absent = Enrolled, in no gradebook
grades-is-absent = In no gradebook
grades-left-out = Students who were left out
grades-left-out-lead = They had a published grade, and the latest version of their gradebook does not have them. It stands unless the coordinator removes them.
grades-left-out-none = Nobody is missing.
grades-left-out-undecided = Undecided
grades-left-out-kept = Keeps their grade
grades-left-out-keep = Keep their grade
grades-left-out-remove = Remove from the course
grades-left-out-confirm = They will have no grade and leave the final list, until a gradebook has them again. Continue?
grades-not-left-out = { $student } is not among those whom the latest version left out.
grades-count-left-out =
    { $count ->
        [one] 1 student was left out
       *[other] { $count } students were left out
    }
grades-next-left-out =
    { $count ->
        [one] 1 student with a published grade was left out of their gradebook
       *[other] { $count } students with a published grade were left out of their gradebook
    }
grades-go-left-out = See who they are
grades-next-late =
    { $count ->
        [one] 1 appeal is overdue
       *[other] { $count } appeals are overdue
    }
grades-go-late = See the appeals
grades-next-close = You can close the course
grades-go-close = Close the course
grades-next-closed = The course is closed
grades-closing = Closing
grades-closing-lead = Closing issues the final list to be signed, and the course takes no more changes.
grades-closing-ready =
    { $count ->
        [one] Nothing is pending. The list has 1 student.
       *[other] Nothing is pending. The list has { $count } students.
    }
grades-closing-early = Appeals are taken until { $deadline }. If you close now, nobody else can appeal.
grades-closing-unpublished = The grades are not published. If you close now, students will not see them here.
grades-pending-groups-missing =
    { $count ->
        [one] Group { $groups } has not handed in.
       *[other] Groups { $groups } have not handed in.
    }
grades-pending-open-appeals =
    { $count ->
        [one] 1 appeal is open.
       *[other] { $count } appeals are open.
    }
grades-pending-undecided =
    { $count ->
        [one] 1 grade is still to be corrected or justified.
       *[other] { $count } grades are still to be corrected or justified.
    }
grades-pending-left-out =
    { $count ->
        [one] 1 student was left out of their gradebook.
       *[other] { $count } students were left out of their gradebook.
    }
grades-pending-two-groups =
    { $count ->
        [one] 1 student is in two groups.
       *[other] { $count } students are in two groups.
    }
grades-pending-unchecked =
    { $count ->
        [one] 1 student's grade could not be checked.
       *[other] { $count } students' grades could not be checked.
    }
grades-pending-absent =
    { $count ->
        [one] 1 student is enrolled and in no gradebook.
       *[other] { $count } students are enrolled and in no gradebook.
    }
grades-pending-not-enrolled =
    { $count ->
        [one] 1 student is not on the registrar's list.
       *[other] { $count } students are not on the registrar's list.
    }
grades-label-closing-reason = Reason for closing with something pending
grades-label-closing-reason-hint = It is printed with the list. Name no student in it.
grades-closing-needs-reason = Something is pending. Settle it, or say why the course is being closed.
grades-closing-remarks = Remarks on closing
grades-close = Close the course
grades-close-and-sign = Close and sign
done-grades-closed = The course is closed. Print the sheets to be signed.
grades-nothing-to-close = There are no students yet: no gradebook has been handed in.
grades-closed = The course is closed, and takes no changes. The coordinator can reopen it.
grades-closed-on = This course was closed on { $date }.
grades-not-closed = The course is not closed.
grades-too-many-closings = A course can be closed { $limit } times at most.
grades-sheets = Sheets to sign
grades-see-sheets = See the sheets to sign
grades-reopen = Reopen the course
grades-reopen-hint = The list that was issued will no longer stand, and its code will say so.
done-grades-reopened = The course is open again. Tell whoever received the earlier list.
grades-step-closed = The course was closed
grades-step-reopened = The course was reopened
grades-prepare-next-term = Prepare next term
grades-copy-lead = The new course has the same rules, remembered columns, groups and team, and no student.
grades-copy-button = Create the course
done-grades-copied = This is the new course. Check its groups, and give a date to hand in by.
grades-label-hand-in-by = Date to hand in by
grades-label-hand-in-by-hint = If mail is set up, professors who have not handed in are told, and reminded two days before.
grades-hand-in-by = Gradebooks are due by { $deadline }.
grades-mail-hand-in-subject = When to hand in the grades of { $course }
grades-mail-reminder-subject = Reminder: hand in the grades of { $course }
grades-mail-hand-in = You have until { $deadline } to hand in your group's gradebook for { $course }. Upload it here: { $link }
grades-pending-other-group =
    { $count ->
        [one] 1 student is enrolled in another group.
       *[other] { $count } students are enrolled in another group.
    }
grades-reported-since-correction = Since the correction, the gradebook now reports { $reported }. Justify the grade to keep it, or void the form.
grades-doubt-lookalike = Another id is nearly the same
grades-pending-lookalike = { $count } students have ids that are nearly the same, so somebody may be listed twice.
grades-pending-misfit =
    { $count ->
        [one] 1 group's gradebook does not fit the policy. Until it does, it has no grades and the course cannot be closed.
       *[other] { $count } groups' gradebooks do not fit the policy. Until they do, they have no grades and the course cannot be closed.
    }
