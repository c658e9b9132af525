grades-mistake-no-drop = the lowest mark was not dropped
grades-mistake-same-item-dropped = fixed items were dropped ({ $items }) instead of each student's lowest
grades-mistake-highest-dropped = the highest mark was dropped instead of the lowest
grades-mistake-divided-by-all = the lowest mark was dropped but still counted in the divisor
grades-mistake-wrong-weights = other weights were used ({ $weights })
grades-mistake-truncated = the grade was cut to { $places ->
    [one] one decimal
   *[other] { $places } decimals
} instead of rounded
grades-mistake-blank-skipped = a blank was skipped instead of counted as zero
grades-mistake-excused-as-zero = an excused item was counted as zero
grades-mistake-item-left-out = { $item } was left out
grades-mistake-item-left-out-of-sum = { $item } was left out of the sum, but not of the divisor
grades-mistake-neighbour-row = the grade is that of a neighbouring row
grades-mistake-digits-swapped = two digits were swapped
grades-mistake-in = { $mistake }, in { $category }
grades-rounded-grade = the grade was rounded to { $step }
grades-rounded-subtotals = each category's points were rounded to { $step } before being added
grades-rounded-averages = each category's average was rounded to { $step }
grades-rounding-advice = { $count ->
    [one] One difference is
   *[other] { $count } differences are
} consistent with this: { $rounding }. If the course allows it, write “{ $setting }” in the policy's [grade] section.
grades-consistent-with = Consistent with: { $mistake }.
grades-also-fits = It could also be this, though that is not certain: { $mistake }.
grades-no-cause = We did not find the cause.
grades-reported-right = The reported grade is correct.
grades-reported-missing = No grade was reported.

grades-verdict-label-correct = Correct
grades-verdict-label-unchecked = Not checked
grades-verdict-label-rounded = Other rounding for everybody
grades-verdict-label-whole-group = Same mistake for everybody
grades-verdict-label-some-students = Mistake for some students
grades-verdict-label-unexplained = Unexplained differences
grades-verdict-unchecked = There are no reported grades to check.
grades-verdict-rounded = { grades-wrong-of } Everybody was treated alike, and only the rounding differs.
grades-verdict-correct = { $checked ->
    [one] The one grade checked follows the policy.
   *[other] All { $checked } grades checked follow the policy.
}
grades-wrong-of = { $wrong ->
    [one] 1 grade of { $checked } is wrong.
   *[other] { $wrong } grades of { $checked } are wrong.
}
grades-verdict-whole-group = { grades-wrong-of } Everybody was treated alike: all are consistent with one method, in which { $mistake }.
grades-verdict-some-students = { grades-wrong-of } { $affected ->
    [one] One is
   *[other] { $affected } are
} consistent with this: { $mistake }. That did not happen to { $spared ->
    [one] one classmate
   *[other] { $spared } classmates
}.
grades-verdict-unexplained = { grades-wrong-of } We did not find the cause. Ask the professor.
grades-tally-lost = { $count ->
    [one] One student lost points.
   *[other] { $count } students lost points.
}
grades-tally-gained = { $count ->
    [one] One student gained points.
   *[other] { $count } students gained points.
}
grades-tally-left-out = { $count ->
    [one] One row could not be read, and was not checked.
   *[other] { $count } rows could not be read, and were not checked.
}
grades-suspect-policy = Every group fits other weights ({ $weights }). Suspect the policy applied here before any professor: check it against the syllabus.
grades-scope = An audit checks the arithmetic, not the marks. When it finds a mistake, it cannot tell whether that was meant.

grades-outcome-pass = Pass
grades-outcome-second-exam = Second exam
grades-outcome-fail = Fail

grades-report-title = Grade audit
grades-report-notes = Worth knowing about these files
grades-figure-groups = { $count ->
    [one] group
   *[other] groups
}
grades-figure-checked = { $count ->
    [one] grade checked
   *[other] grades checked
}
grades-figure-wrong = { $count ->
    [one] wrong grade
   *[other] wrong grades
}
grades-figure-outcomes = { $count ->
    [one] outcome changes
   *[other] outcomes change
}
grades-outcomes-title = Students whose outcome changes
grades-outcomes-none = No correction changes a student's outcome.
grades-group = Group { $group }
grades-groups = Groups
grades-chart = One bar a student; a flat one is a correct grade.
grades-chart-lost = Reported too low, by up to { $most }
grades-chart-gained = Reported too high, by up to { $most }
grades-workings-wrong = Working of the wrong grades ({ $count })
grades-workings-others = Working of the other grades ({ $count })

grades-column-group = Group
grades-column-student = Student
grades-column-students = Students
grades-column-name = Name
grades-column-reported = Reported
grades-column-correct = Correct
grades-column-difference = Difference
grades-column-outcome = Outcome
grades-column-cause = Consistent with
grades-column-wrong = Wrong grades
grades-column-verdict = Verdict
grades-column-explanation = Explanation
grades-column-part = Part
grades-column-rule = Rule

grades-sum = Sum
grades-correct-grade = Correct grade
grades-reported-grade = Reported grade
grades-dropped = dropped
grades-dropped-mark = Dropped: { $item } ({ $mark })
grades-mark-excused = excused
grades-mark-skipped = skipped
grades-mark-blank = blank
grades-nothing-to-average = nothing to average
grades-mistake-typed-over = a value was typed over the formula
grades-mistake-different-formula = a different formula was used
grades-mistake-stale-value = the stored value is out of date
grades-formulas-show = The sheet shows this: { $mistake }.
grades-verdict-own-correct = { $checked ->
    [one] The one grade checked follows
   *[other] All { $checked } grades checked follow
} the sheet's own method.
grades-verdict-own-unchecked = No grade could be checked.
grades-verdict-rows-differ = { $wrong ->
    [one] 1 grade of { $checked } is
   *[other] { $wrong } grades of { $checked } are
} not what the method gives. Not every row was computed alike; a difference may be meant.
grades-verdict-whole-group-proven = { grades-wrong-of } Everybody was treated alike, by the sheet's own formula, in which { $mistake }.
grades-column-proven = What the sheet shows
grades-made-up = { $item } (make-up)
grades-applied-subtotal = With { $name } rounded to { $step }
grades-applied-exemption = Exempt from { $name }
grades-applied-conversion = Converted to the scale
grades-applied-second-exam = After { $exam }
grades-mistake-extra-rule = the sheet's formula also takes { $columns } into account, and the rules do not
grades-reported-unchecked = This grade was not checked: { $why }.
grades-row-note = Note in the row: “{ $note }”
grades-column-note = Note
grades-unchecked-line = Not checked ({ $count }): { $students }. The reason: { $why }.
grades-unchecked-no-grade = no grade was reported
grades-unchecked-word = “{ $word }” stands in place of the grade
grades-unchecked-no-result = the formula gives “{ $word }” and no grade
grades-unchecked-unsure-formula = a cell in the row does not hold what the usual formula gives, and that may be no mistake
grades-unchecked-unknown-mark = the grade differs, and the rules do not say what “{ $word }” counts as
grades-unchecked-bad-cell = “{ $word }” among their marks could not be read
grades-unchecked-unstated-rule = the grade is not what the method gives, but a rule of the course may explain that (a blank, a word, an extra mark or a cap)
grades-verdict-label-partly = Right where checked; { $count } not checked
grades-verdict-label-warned = Same method for all, with warnings
grades-tally-unchecked = { $count ->
    [one] One student was not checked.
   *[other] { $count } students were not checked.
}
grades-tally-weights = The formula's weights add up to { $sum } %, not 100 %.
grades-more-rows-alike = { $count } more rows depart in the same way.
grades-outcomes-unknown = What is the pass mark? The rules do not say, so it is not known whose outcome changes. Add the pass mark to the rules.
grades-not-by-the-rules = The grade was not the one that the marks give under the course's rules.
grades-formal-cause = There was a mistake in the calculation: { $mistake }.
grades-formal-typed-over = the grade was typed by hand, and is not the one that the marks give
grades-formal-stale-value = the grade was not brought up to date with the latest marks
grades-verdict-label-justified = With justified exceptions
grades-verdict-justified = { $justified ->
    [one] One grade departs from the rules, and was accepted as justified. There are no other differences.
   *[other] { $justified } grades depart from the rules, and were accepted as justified. There are no other differences.
}
