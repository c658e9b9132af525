grades-publication = Publication
grades-unpublished = The grades are not published: students cannot see them or appeal yet.
done-grades-published = The grades are published. Now give the students their access codes.
grades-published-until = The grades are published. Appeals are taken until { $deadline }.
grades-published-closed = The grades are published. The time for appeals ended on { $deadline }.
grades-label-deadline = Appeals are taken until
grades-deadline-past = That moment has already passed.
grades-publish = Publish the grades
grades-publish-hint = Each student will see their own marks and arithmetic, from their group's latest gradebook.
grades-nothing-to-publish = There are no grades to publish yet. Hand in a gradebook first.
grades-move-deadline = Change the deadline
grades-withdraw = Hide the grades
grades-students-address = Students sign in at

grades-your-grade = Your grade
grades-arithmetic = How the grade is worked out
grades-own-unpublished = The grades have not been published yet.
grades-own-missing = You are in none of the gradebooks that were handed in. Your group's may be missing; if it is not, tell the coordinator.
grades-own-short = By the course's policy, your marks give { $correct }
grades-own-appeal = File an appeal
grades-was-corrected = The grade was changed from { $previous } to { $grade } ({ $date }).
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
grades-paper-unknown = Nobody in the course has that id. Check it; if their gradebook is not in yet, type their name too.
done-grades-entered = The appeal was entered.

grades-evidence = Evidence
grades-evidence-later = Under the current gradebook and policy
grades-no-evidence = The evidence appears here once the student's grades are available.
grades-treatment-alike = Classmates were treated alike: one method gives every grade in the group.
grades-treatment-differently = Classmates were not treated alike: others in the group were spared this mistake.
grades-treatment-unaffected = Some classmates' grades have mistakes that this one does not.
grades-treatment-unknown = We cannot tell whether classmates were treated alike.
grades-mark-was-changed = In version { $version } of group { $group }'s gradebook, { $item } changed from { $before } to { $after }.
grades-student-moved = The student has moved from group { $from } to group { $to }.
grades-appeal-misfit = This appeal cannot be decided for now: group { $group }'s gradebook does not fit the current policy. Mend the policy, or hand the gradebook in again.
grades-appeal-student-gone = The student is no longer in any current gradebook, so there is no evidence to decide on. Hand in one that has them, or reject the appeal without evidence.
grades-label-without-evidence = Reject the appeal without evidence
grades-since-appeal = The grade since the appeal
grades-after-decision = After the decision
grades-event-appeal = When appeal { $number } was filed, the grade was { $grade }.
grades-event-gradebook = With version { $number } of the gradebook it became { $grade }.
grades-event-withdrawal = When an upload was withdrawn and version { $number } stood again, it became { $grade }.
grades-event-policy = With version { $number } of the policy it became { $grade }.
grades-event-correction = With form { $number } it became { $grade }.
grades-event-void = When the change on form { $number } was voided, it became { $grade }.
grades-out-of-then = { $grade } (out of { $top })
grades-top-grade = Top grade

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
grades-decision-confirm = The appeal will be closed, and cannot be reopened. Continue?
grades-appeal-decided = This appeal has already been decided.
done-grades-decided = The appeal is decided, and the student can read the resolution.

grades-see-resolution = See the resolution
grades-resolution = Resolution of appeal { $number }
grades-background = Background
grades-ruling-upheld = The appeal is upheld.
grades-ruling-rejected = The appeal is rejected.
grades-ruling-changed = The grade changes from { $previous } to { $grade }.
grades-ruling-kept = The grade stays at { $grade }.
grades-ruling-earlier = When it was filed, the grade was { $grade }.
grades-ruling-now = After the changes listed above, the grade is { $grade }.
grades-less-than-appealed = The student had { $grade } when they appealed, and would be left with less. If the drop is not warranted, type { $grade } as the new grade.
grades-signed-coordinator = Course coordinator
grades-signed-professor = Professor

grades-corrections-lead = Each correction goes on a form to sign. A grade with an open appeal changes when that is decided.
grades-nothing-to-correct = There is no grade to correct.
grades-raise-confirm = The ticked grades will change. If the grades are published, their students will be told. Go on?
grades-singles-hint = Grades with no box are decided one by one: open the student’s page.
grades-lower-one = Lower the grade to { $grade }
grades-raise-one = Raise the grade to { $grade }
done-grades-corrected = The change is recorded. Print the form and have it signed.
grades-column-previous = Previous grade
grades-column-new = New grade
grades-forms = Forms
grades-no-forms = No grade has been changed.
grades-form = Change-of-grade form { $number }
grades-see-form = See the change-of-grade form
grades-raise-ticked = Correct the ticked grades
grades-none-ticked = Tick at least one grade.
grades-give-one = Give the grade { $grade }
grades-changed-since-correction = The marks or the policy changed after the last correction.
grades-caution-unproven = The cause is not proven
grades-caution-suspect-weights = Every group used other weights: check the policy first.
grades-caution-suspect-rules = Check the policy first.
grades-caution-proposed = The professor proposes to justify it.
grades-caution-voided = This same change was voided before.
grades-suspect-rules = Most grades of group { $group } do not match the policy. Suspect the policy before you change those grades.
grades-see-policy = Check the policy
grades-void = Void
grades-lines-voided = { $count ->
    [one] 1 change voided
   *[other] { $count } changes voided
}
grades-void-title = Void the form, or one of its changes
grades-void-hint = Each student goes back to the grade that they would have without this change. The form is kept, marked as void.
grades-label-void-what = What to void
grades-whole-form = The whole form
grades-void-button = Void
grades-was-voided = This change was voided ({ $date }).
grades-nothing-to-void = That change is void already, or is not on the form.
done-grades-voided = It is voided. If the form was already handed over, print it again and tell whoever received it.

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

grades-mail-voided-subject = A change to your grade in { $course } was voided
grades-mail-voided =
    The coordinator has voided a change to your grade in { $course }. See your grade and the reason here:

    { $link }

grades-finding = A grade to review
grades-back-to-corrections = Back to Corrections
grades-correct-or-justify = Correct or justify these grades
grades-has-open-appeal = Appeal { $number } is open: the grade is changed by deciding it.
grades-nothing-pending = Nothing is pending. The grade in force is { $grade }.
grades-label-finding-reason-hint = It stays in the history. The student can read the reason for the coordinator's decision.
grades-justify = Accept as justified
grades-propose = Propose as justified
grades-dismiss-proposal = Dismiss the proposal
grades-unjustify = Take the justification back
grades-justify-hint = A justified grade stays as it is, and is no longer counted as wrong. It comes back if its marks change.
grades-justifications = Justifications
grades-justification-proposed = Justification proposed
grades-justification-accepted = Grade justified
grades-justification-dismissed = Justification dismissed
grades-justification-lapsed = Lapsed: the figures changed
grades-justified-figures = Grade: { $grade }; by the policy: { $correct }.
grades-justified-note = { $student }'s grade was accepted as justified, and is not counted: { $reason }
grades-count-justified = { $count ->
    [one] 1 grade justified
   *[other] { $count } grades justified
}
grades-count-proposed = { $count ->
    [one] 1 justification proposed
   *[other] { $count } justifications proposed
}
grades-nothing-to-justify = That grade has nothing pending to justify.
grades-no-justification = That grade has no justification that holds.
grades-too-many-justifications = A student has at most { $limit } entries about justifications.
grades-name-students = Name one student in “document” or several in “documents”, but not both.
grades-not-a-raise = The grade of { $student } is not among those that can be raised together, so none was changed. Look at the current list.
grades-two-emails = this student is already in row { $row }, with another email
grades-caution-weights-total = The weights in the rules do not add up to 100 %: check them first.
grades-caution-extra-rule = The sheet applies a rule that the course lacks: check the rules first.
grades-caution-noted = It may be deliberate, like a sanction.
grades-type-the-grade = One of the marks could not be read, so type the grade yourself.
grades-own-left-out = You are not in the latest version of your group's gradebook. This is your grade in the last version that had you.
grades-own-under-review = Under review
grades-own-outdated = Your gradebook or the rules changed after the correction. The coordinator has to decide your grade again.
grades-published-course-closed = The grades are published. The course is closed, and takes no more appeals.
grades-label-appeal-item = What is your appeal about?
grades-whole-grade = The final grade or its arithmetic
grades-appeal-about = Exam or task
grades-label-item = Exam or task
grades-choose-item = Choose the exam or task
grades-no-such-item = The gradebook has no “{ $item }”. It has: { $items }.
grades-field-mark = Type a mark from 0 to { $top }.
grades-mark-not-higher = They already have { $mark }, and an appeal never lowers a mark. Leave this empty to keep it.
grades-mark-raised = { $item } goes from { $before } to { $after }.
grades-raise-a-mark = Change a mark
grades-label-new-mark = New mark
grades-work-out = Work out the grade
grades-caution-mark-lost = An appeal raised a mark whose column is gone.
grades-no-evidence-to-uphold = An appeal cannot be upheld without the student's marks. Check their id, or wait for their gradebook.
grades-label-right-document = The right id
grades-label-right-document-hint = If it was mistyped, the appeal goes to the student that you name.
grades-reassign = Correct the id
grades-reassign-unknown = Nobody with that id is in a gradebook.
grades-appeal-has-student = The student filed this appeal themselves.
grades-answer-by = Answer by
grades-appeal-late = Late
grades-label-answer-days = Calendar days to answer an appeal
grades-attachments-are-shared = The student will be able to open them too.
grades-second = Second grading
grades-ask-second = Ask a second grader
grades-ask-another-second = Ask somebody else
grades-ask-second-hint = They need only a private link, and will not see the student's name, the appeal or the first mark.
grades-label-instructions = Instructions
grades-second-files = Files that they may open (check that none shows the first mark)
grades-ask-second-button = Make the link
done-grades-second-asked = The private link is ready. Only the last one that was made works.
grades-second-link = Their private link:
grades-second-awaited = { $grader } has yet to grade { $item }.
grades-second-gave = As second grader of { $item }, { $grader } gave { $mark } out of { $top }.
grades-second-lead = { $grader }: the coordinator asks you to grade a student's { $item }, from 0 to { $top }.
grades-label-second-mark = Mark
grades-label-second-comment = Comment
grades-label-second-comment-hint = It appears under your name in the student's resolution.
grades-second-send = Send the mark
done-grades-second-answered = We have your mark. You may change it while the appeal is open.
grades-second-over = This link is no longer needed: the appeal was decided, or somebody else was asked.
grades-too-many-seconds = An appeal takes { $limit } requests for a second grading at most.
grades-mail-second-subject = A second grading in { $course }
grades-mail-second = The coordinator of { $course } asks you to grade a piece of work. You need no account: { $link }
grades-mail-second-answered = The second mark for appeal { $number } of { $course } has come: { $link }
grades-other-changes = Columns or formulas changed
grades-count-outdated =
    { $count ->
        [one] 1 correction needs a new decision
       *[other] { $count } corrections need a new decision
    }
grades-own-unavailable = Your group's grades are not available yet.
grades-paper-other-name = That is the id of { $name }. Check the id and the name.
