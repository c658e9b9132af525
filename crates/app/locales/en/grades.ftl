demo-grades-coordinator = Coordinator: audit the groups and decide appeals
demo-grades-professor = Professor: hand in a gradebook and reply
demo-grades-appellant = Student with an open appeal
demo-grades-student = Student who has not appealed

grades-overview = Overview
grades-hand-in = Hand in gradebooks
grades-appeals = Appeals
grades-corrections = Corrections
grades-policy = Policy
grades-settings = Course and groups
grades-course = Course
grades-gradebook = Gradebook
grades-date = Date
grades-history = History
grades-partly-saved = The upload was cut short. Groups saved so far: { $count }. Send it again to save the rest.
grades-changed-meanwhile = Something in the course changed a moment ago, so nothing was done. Look again, and repeat it if it still holds.
grades-too-many-groups = A course has at most { $limit } groups.
grades-too-many-versions = At most { $limit } versions are kept, and there are that many already.

grades-create = Create the course
done-grades-created = The course is ready.
grades-label-course = Name of the course
grades-label-term = Term
grades-label-term-hint = For example, 2027-1.
grades-groups-hint = A group is also added when its gradebook comes in. To let its professor sign in:
grades-group-in-use = That group has a gradebook. Withdraw its uploads, or merge it with another group.
grades-rename-group = Rename a group, or merge two
grades-label-renamed = Group to change
grades-label-new-name = New name
grades-label-merge = Merge them if a group already has that name
grades-label-merge-hint = The later of their gradebooks becomes the current one. It cannot be undone.
grades-rename-button = Rename
grades-group-exists = Group { $group } exists already. If they are one group, say that you want to merge them.
grades-merge-loses = They were not merged: most of group { $group }'s students ({ $count }) are not in the other gradebook, and would be left with no grade. First hand in a gradebook that has them all, or withdraw the wrong one.
grades-label-new-group = It is a group that the course does not have yet
grades-no-such-group = The course has no group “{ $group }”. It has these: { $groups }. If it is new, add it under “Course and groups”.
grades-emails = Students' emails
grades-emails-count = We have the email of { $known } of the { $students } students. The rest sign in with an access code.
grades-label-roster = List of students
grades-label-roster-hint = A table with the columns “ID” and “Email”.
grades-upload-roster = Upload the list
grades-want-email = an email
grades-assigned-columns = Columns assigned by hand
grades-forget-columns = Forget these choices
grades-change-columns = Change them
grades-forget-column = Forget it, and ask again
grades-columns-hint = Changes hold from the next upload on.
done-grades-columns-changed = The choices are saved. Hand the gradebook in again to apply them.

grades-check-lead = Drop the gradebooks here, and see which grades are wrong and why. No course is created.
grades-check-more = Grades recorded elsewhere, or rules in a file
grades-check-policy-hint = Any course's policy page can download one.
grades-check-button = Check the grades
grades-check-again = Change the files
grades-signed-out = You were signed out, but nothing on this page is lost. Sign in from another tab, come back to this one and press the button again.
grades-sign-in-again = Sign in from another tab

grades-hand-in-lead = You will see your gradebook's audit first. Nothing is handed in until you confirm.
grades-hand-in-button = Check
grades-upload-misfit = What you uploaded does not fit the course's rules, so it was not taken.
grades-upload-adopt = You can take the rules from these gradebooks: adopt one of their methods, and they are handed in under it.
grades-upload-problems = See the problems, assign columns or choose other files
grades-label-files = Gradebooks
grades-label-files-hint = Choose or drop one or more: Excel, CSV or ODS, or an export from Moodle, Canvas or the like.
grades-label-other-files = Other files
grades-label-other-files-hint = Leave this empty to go on with those that could be opened. Any that you choose replace them all.
grades-group-from-file = Tell it from the file and its students
grades-reported-elsewhere = The final grades are in another file
grades-label-reported = Recorded grades
grades-label-reported-hint = A table with each student's id or email and final grade.
grades-sheets-lead = Say what each marked column is, and send the form again. A marked cell has to be mended in the file itself.
grades-assign-label = What the column { $column } is
grades-understood-title = How the columns were understood
grades-too-many-files = Send at most { $limit } files at a time.
grades-too-many-students = one upload holds at most { $limit } students
grades-no-groups = The file holds no group.
grades-not-a-gradebook = it is empty, or is not a spreadsheet
grades-not-a-gradebook-fix = upload the gradebook as Excel, ODS or CSV. A PDF or a photo cannot be read.
grades-advice-mark = correct the mark, or change its maximum in the course's rules.
grades-advice-id = head a column “ID” or “Email”.
grades-advice-reported = head a column “Final grade”, or upload the recorded grades too.
grades-advice-period = upload the sheet with the course's grade. If this is the one, give it another name.
grades-advice-method = choose a starting point below, and type the weights yourself.
grades-several-groups = The upload holds several groups, so one cannot be chosen for it.
grades-not-your-group = this is group { $group }, which is not yours; if it is misnamed, choose your group in the form
grades-bad-group-name = “{ $group }” cannot be the name of a group
grades-group-twice = group { $group } comes twice in this upload
grades-bad-student-id = the id “{ $student }” is repeated, too long, or has invisible characters
grades-student-elsewhere = { $student } is in another group; ask the coordinator to hand in a student who has moved, or to merge the two groups if they are one
grades-which-group = it is not clear which group's gradebook this is; say which, and send it again
grades-group-of-file = Which group is { $file }?
grades-choose-group = Choose a group
grades-new-group-called = A new group, called “{ $group }”
grades-matched-by-students = taken as group { $group }, since it has its students
grades-students-also-in = { $count ->
    [one] one student is also in group { $group }; the later gradebook counts
   *[other] { $count } students are also in group { $group }; the later gradebook counts
}
grades-erased-left-out = this student's data had been erased, so they were left out
grades-erased-is-back = this student's data had been erased, and this upload has stored it again
grades-all-erased = all these students' data had been erased
grades-erased-students = Students whose data was erased
grades-label-restore = Store them again if they are in the file. Otherwise they are left out.
grades-received = Gradebooks received
grades-new-version = New version
grades-same-version = The same as the last version
grades-see-overview = See the overview
grades-see-audit = See the audit

grades-not-handed-in = Not handed in
grades-stat-to-correct = Left to correct
grades-stat-outcomes = Outcomes that change
grades-version = Version { $version }
grades-version-under = Version { $version }, policy { $policy }
grades-misfit = Does not fit the policy
grades-misfit-note = Group { $group } does not fit the policy, and was not checked.
grades-some-misfit = The students of a group that does not fit the rules cannot see their grade.
grades-misfit-help = This gradebook cannot be audited under this policy. Change the policy, or hand the gradebook in again.
grades-downloads = Downloads
grades-download-html = Report (HTML)
grades-download-xlsx = Corrections (Excel)
grades-download-csv = Corrections (CSV)
grades-download-marks = Marks as handed in (Excel)
grades-download-policy = Download the policy (TOML)

grades-audit-title = Audit of group { $group }
grades-superseded = A later gradebook or policy has replaced this audit.
grades-see-current = See the current one
grades-withdraw-upload = Withdraw this upload
grades-withdraw-upload-hint = It stays in the history, and the version before it, if any, counts again. Corrections already made still stand.
grades-withdraw-upload-button = Withdraw it
grades-withdrawn = Withdrawn
grades-was-withdrawn = { $name } withdrew this upload ({ $date }).
grades-not-current = Only a group's current version can be withdrawn.
done-grades-withdrawn = The upload is withdrawn.
grades-changes-title = Since version { $version }
grades-progress-fixed = { $count ->
    [one] One finding was fixed:
   *[other] { $count } findings were fixed:
}
grades-progress-other-marks = { $count ->
    [one] One grade adds up now that its marks were changed:
   *[other] { $count } grades add up now that their marks were changed:
}
grades-progress-unchecked = { $count ->
    [one] One wrong grade is no longer in the gradebook:
   *[other] { $count } wrong grades are no longer in the gradebook:
}
grades-progress-remaining = { $count ->
    [one] One finding remains:
   *[other] { $count } findings remain:
}
grades-progress-new = { $count ->
    [one] One finding is new:
   *[other] { $count } findings are new:
}
grades-marks-changed = { $count ->
    [one] 1 mark changed
   *[other] { $count } marks changed
}
grades-no-mark-changed = No mark changed.
grades-column-change = Change
grades-item-added = { $item } was not counted before.
grades-item-removed = { $item } is no longer counted.
grades-item-maximum = The maximum of { $item } changed.
grades-item-reassigned = { $item } was assigned differently.
grades-students-added = Students added: { $students }.
grades-students-removed = Students removed: { $students }.
grades-item-renamed = { $item } was renamed.
grades-item-formula = The formula of { $item } changed.
grades-formula-changed = { $student }'s cell in { $item } changed:
grades-hand-in-confirm = Hand in
grades-preview-version = Group { $group }: this will be version { $version }.
grades-preview-same = Group { $group }: it is the same as what was handed in.
grades-preview-removed = No longer listed: { $names }.
grades-method-adopted = The method is now saved as the course's rules.
grades-add-group = Add a group, or name its professor
grades-column-corrected = Corrected
grades-column-unchecked = Not checked
grades-column-appeal = Appeal
grades-count-unchecked = { $count } not checked
grades-all-settled = Corrected
grades-no-outcome-left = No pending correction changes who passes.
grades-see-all-outcomes = There are { $count } in all. See the corrections
grades-next-nothing = Nothing is pending
grades-next-hand-in = Upload the gradebooks
grades-go-hand-in = Upload gradebooks
grades-next-rules = { $count ->
    [one] Check the rules: they do not match one group’s gradebook
   *[other] Check the rules: they do not match the gradebooks of { $count } groups
}
grades-go-rules = Check the rules
grades-next-pass-mark = What is the pass mark?
grades-go-pass-mark = Set the pass mark
grades-next-correct = { $count ->
    [one] There is 1 grade to correct
   *[other] There are { $count } grades to correct
}
grades-go-correct = Correct the grades
grades-next-review = { $count ->
    [one] Check 1 grade that does not match the rules
   *[other] Check { $count } grades that do not match the rules
}
grades-go-review = See the grades
grades-next-appeals = { $count ->
    [one] There is 1 appeal to answer
   *[other] There are { $count } appeals to answer
}
grades-go-appeals = See the appeals
grades-next-groups = { $count ->
    [one] One group’s gradebook is missing
   *[other] The gradebooks of { $count } groups are missing
}
grades-go-groups = Upload gradebooks
grades-next-publish = You can now publish the grades
grades-go-publish = Publish the grades
grades-under-appeal = Under appeal
grades-own-bad-cell = One of the marks could not be read, so this grade was not checked. The professor has to mend the gradebook.
