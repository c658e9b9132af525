grades-publication = Publication
grades-unpublished = The grades are not published: students cannot see them or appeal yet.
done-grades-published = The grades are published. Hand the students their access codes, from “Codes”.
grades-published-until = The grades are published. Appeals are taken until { $deadline }.
grades-published-closed = The grades are published. The time for appeals ended on { $deadline }.
grades-label-deadline = Appeals are taken until
grades-deadline-past = That moment has already passed.
grades-publish = Publish the grades
grades-publish-hint = Each student will see their own marks and arithmetic, from their group's latest gradebook.
grades-move-deadline = Change the deadline
grades-withdraw = Hide the grades
grades-students-address = Students sign in at

grades-your-grade = Your grade
grades-arithmetic = How the grade is worked out
grades-own-unpublished = The grades have not been published yet.
grades-own-missing = Your group's grades are not available yet.
grades-own-short = By the course's policy, your marks give { $correct }: { $standing }.
grades-own-appeal = File an appeal
grades-was-corrected = Your grade was changed from { $previous } to { $grade } ({ $date }).
grades-label-appeal = What do you think is wrong?
grades-label-appeal-hint = Your marks and the arithmetic go with it. Your professor and the coordinator will read it.
grades-appeal-button = Send the appeal
done-grades-appealed = Your appeal was received. The answer will appear on this page.
grades-appeals-closed = Appeals are not being taken now. You can still hand one to the coordinator on paper.
grades-appeal-already-open = This student already has an open appeal.

grades-appeal = Appeal { $number }
grades-no-appeals = There are no appeals.
grades-state-open = Open
grades-state-upheld = Upheld
grades-state-rejected = Rejected
grades-awaits-gradebook = waiting for the gradebook
grades-on-paper = An appeal on paper
grades-on-paper-button = Enter the appeal
grades-label-paper-text = What the student says
grades-group-unknown = As the gradebooks say
done-grades-entered = The appeal was entered.

grades-evidence = Evidence
grades-evidence-later = Under the current gradebook and policy
grades-no-evidence = The evidence appears here once the student's grades are available.
grades-treatment-alike = Classmates were treated alike: one method gives every grade in the group.
grades-treatment-differently = Classmates were not treated alike: others in the group were spared this mistake.
grades-treatment-unaffected = Some classmates' grades have mistakes that this one does not.
grades-treatment-unknown = The figures do not show whether classmates were treated alike.
grades-mark-was-changed = In version { $version } of the gradebook, { $item } changed from { $before } to { $after }.

grades-step-filed = The student appealed
grades-step-filed-on-paper = Appeal received on paper
grades-step-replied = Reply
grades-step-upheld = The appeal was upheld
grades-step-rejected = The appeal was rejected
grades-label-reply = Your reply
grades-label-reply-hint = It stays in the history, and the student can read it.
grades-reply = Add the reply
done-grades-replied = Your reply was added.
grades-too-many-replies = An appeal's history holds at most { $limit } entries before the decision.

grades-decision = Decision
grades-label-reason = Reason
grades-label-reason-hint = It goes in the student's resolution.
grades-if-upheld = Upholding changes the grade from { $previous } to { $grade }.
grades-if-upheld-same = Upholding leaves the grade at { $grade }, unless you give a higher one. An appeal never lowers a grade.
grades-other-grade = Give another grade
grades-label-grade = New grade
grades-field-grade = Type a grade from 0 to { $top }, in steps of { $step }.
grades-would-lower = An appeal never lowers a grade. That takes a decision of its own, under Corrections.
grades-no-gradebook-yet = A grade cannot be given until the student's gradebook is in.
grades-uphold = Uphold
grades-reject = Reject
grades-appeal-decided = This appeal has already been decided.
done-grades-decided = The appeal is decided, and the student can read the resolution.

grades-see-resolution = See the resolution
grades-resolution = Resolution of appeal { $number }
grades-background = Background
grades-ruling-upheld = The appeal is upheld.
grades-ruling-rejected = The appeal is rejected.
grades-ruling-changed = The grade changes from { $previous } to { $grade }.
grades-ruling-kept = The grade stays at { $grade }.
grades-signed-coordinator = Course coordinator
grades-signed-professor = Professor

grades-corrections-lead = Wrong grades of students with no open appeal. Each correction gives a change-of-grade form to sign.
grades-nothing-to-correct = There is no grade to correct.
grades-raises = Grades that go up
grades-raise-all = { $count ->
    [one] Correct this grade
   *[other] Correct these { $count } grades
}
grades-raise-confirm = These grades will change, and their students will be told. Go on?
grades-singles = One at a time
grades-singles-hint = Lowering a grade takes a decision of its own, and so does one whose appeal was already decided.
grades-lower-one = Lower the grade to { $grade }
grades-raise-one = Raise the grade to { $grade }
done-grades-corrected = The change is recorded. Print the form and have it signed.
grades-column-previous = Previous grade
grades-column-new = New grade
grades-forms = Forms
grades-no-forms = No grade has been changed.
grades-form = Change-of-grade form { $number }
grades-form-lines = { $count ->
    [one] 1 student
   *[other] { $count } students
}
grades-see-form = See the change-of-grade form

grades-mail-published-subject = Your grade in { $course } is published
grades-mail-published =
    You can now see your marks in { $course } and how your grade is worked out:

    { $link }

    If something is wrong, you can appeal there until { $deadline }.
grades-mail-decided-subject = Your appeal in { $course } was decided
grades-mail-decided =
    Your appeal number { $number } in { $course } was { $outcome }. Read and print the resolution here:

    { $link }
grades-mail-upheld = upheld
grades-mail-rejected = rejected
grades-mail-corrected-subject = Your grade in { $course } was corrected
grades-mail-corrected =
    The coordinator has corrected your grade in { $course }. See the change and its reason here:

    { $link }
grades-mail-filed-subject = Appeal { $number } in { $course }
grades-mail-filed =
    A student in your group of { $course } has appealed their grade. You can read the appeal and reply here:

    { $link }
