grades-did-you-mean = did you mean “{ $suggestion }”?
grades-all-items = All items
grades-policy-too-large = a policy is over the limit of { $limit } KiB
grades-policy-syntax = this cannot be read as a policy file (TOML)
grades-policy-syntax-fix = write one “key = value” a line, with text in straight quotes and a point in decimals.
grades-policy-unknown-key = “{ $key }” is not a setting here
grades-policy-unknown-value = “{ $value }” is not a value of “{ $key }”
grades-policy-use-one-of = use one of these: { $names }.
grades-policy-missing-key = “{ $key }” is missing
grades-policy-wrong-value = “{ $key }” must be { $expected }
grades-policy-want-table = a section, headed [{ $key }]
grades-policy-want-tables = one or more sections, each headed [[{ $key }]]
grades-policy-want-text = text in quotes
grades-policy-want-texts = a list of texts in quotes, such as ["a", "b"]
grades-policy-want-flag = true or false
grades-policy-want-number = a number from 0 to a million, with up to six decimals
grades-policy-want-positive = a number above 0 and up to a million, with up to six decimals
grades-policy-want-count = a whole number from { $least } to { $most }
grades-policy-want-outcomes = a table of outcomes, each with the lowest grade that earns it
grades-policy-outcomes = each outcome must start at a different grade, and the lowest at 0
grades-policy-either = give “{ $one }” or “{ $other }”, not both
grades-policy-weights = the weights add up to { $sum }, and must add up to 100 without extra credit
grades-policy-repeated = two categories are called “{ $name }”
grades-policy-too-many = a policy has at most { $limit } categories
grades-policy-unusable = no grade can be computed with this policy's weights and maxima

grades-toml-categories =
    One [[category]] for each part of the grade. The weights add up to 100.
      columns       titles of its columns; # stands for a number and * for anything
      max           top mark of its items, where the gradebook gives none (default: 100)
      average       "equal" (mean of percentages), "points" (pooled), or the "better" of the two
      drop          how many of each student's marks are dropped
      drop_by       lowest "percentage", or whichever leaves the "best-result"
      blanks        "zero", a zero that is never dropped ("kept"), "skip", or "unknown" to accuse nobody who has one
      extra_credit  true if its weight comes on top of the 100
grades-toml-items =
    An [[item]] says what is special about a column. For example:
      {"  [[item]]"}
      column = "Quiz 3"
      max = 15
      weight = 2            # counts twice in its category
      never_drop = true
      excused = ["C10233"]  # or true, for everybody
grades-toml-grade =
    rounding: "half-up", "half-even", "truncate" or "up". A difference within the tolerance is no finding.
    as_written = true compares at each sheet's own decimals: a tie or a second rounding is no finding.
    empty_category: "rescale" shares out the weight of a category with nothing in it; "zero" does not.
grades-toml-reported = The "column" with the professor's grade, and what it is "out_of". Usual titles are recognised.
grades-toml-columns = The columns of the "id", "name" and "group", if they are not recognised, and columns to "ignore".
grades-toml-scale =
    preset: "ucr" (0 to 10 in halves; 7.0 passes, 6.0 earns a second exam) or "colombia" (0 to 5; 3.0 passes).
    Or your own: outcomes = {"{"} A = 90, B = 80, C = 70, F = 0 {"}"}

grades-policy-applied = Policy applied
grades-rule-weight = { $weight } %
grades-rule-extra-weight = { $weight } % of extra credit
grades-rule-average-equal = mean of percentages
grades-rule-average-points = pooled points
grades-rule-average-better = the better of mean and pooled points
grades-rule-drop-percentage = { $count ->
    [one] each student's lowest is dropped
   *[other] each student's { $count } lowest are dropped
}
grades-rule-drop-best-result = { $count ->
    [one] the mark that hurts each student most is dropped
   *[other] the { $count } marks that hurt each student most are dropped
}
grades-rule-blanks-zero = a blank is a zero
grades-rule-blanks-skip = blanks are skipped
grades-rule-out-of = out of { $max }
grades-rule-item-weight = counts { $weight } times
grades-rule-never-drop = never dropped
grades-rule-extra-credit = extra credit
grades-rule-above-max = may pass its maximum
grades-rule-excused-all = everybody is excused
grades-rule-excused = { $count ->
    [one] one student is excused
   *[other] { $count } students are excused
}
grades-rule-grade = Grade
grades-rule-rounding-half-up = rounded half up to { $step }
grades-rule-rounding-half-even = rounded half to even to { $step }
grades-rule-rounding-truncate = truncated to { $step }
grades-rule-rounding-up = rounded up to { $step }
grades-rule-tolerance = a difference of up to { $tolerance } is allowed
grades-rule-empty-zero = an empty category is a zero
grades-rule-capped = never above the top grade
grades-rule-scale = Scale
grades-rule-conversion = 0 to { $top } in steps of { $step }
grades-rule-band = { $outcome } from { $from }
grades-policy-one-of = give exactly one of these: { $names }
grades-policy-too-many-rules = a policy has at most { $limit } of [[{ $key }]]
grades-policy-steps-alone = steps need a “formula” under [grade] that uses them
grades-policy-no-such-category = no category is called “{ $name }”
grades-policy-want-words = a table of words, each with a mark, "blank" or "excused"
grades-policy-want-conversion = a table of percentages from 0 to 100, each with its mark
grades-policy-formula-syntax = this is not a formula: write titles in square brackets, commas between arguments and a point in decimals
grades-policy-formula-bare = “{ $name }” must be a column's title in square brackets
grades-policy-formula-function = the function { $name } is not known; functions go by their English names, such as SUM, IF and ROUND
grades-toml-formulas =
    The grade is the formula under [grade]. A [[step]] is a subtotal that later formulas use by its name.
    Titles go in square brackets, and [$E] is the column with that letter. Functions are a spreadsheet's, in English.
grades-toml-words = What words in the cells count as: NP = 0, or "blank", or "excused".
grades-rule-final = Final grade
grades-rule-drop-highest = { $count ->
    [one] each student's highest is dropped
   *[other] each student's { $count } highest are dropped
}
grades-rule-blanks-lowest = a blank counts as { $mark }
grades-rule-word-mark = counts as { $mark }
grades-rule-word-blank = counts as a blank
grades-rule-word-excused = the item does not count for that student
grades-rule-corner = { $percent } % is { $mark }
grades-rule-convert = converted by straight segments ({ $corners })
grades-rule-make-up = replaces whichever of { $items } it helps most, if it helps
grades-rule-make-up-missing = stands in for one of { $items } that has no mark
grades-rule-subtotal = the average of { $parts } is rounded to { $step }
grades-rule-exemption = a student who averages { $from } or more in the rest need not sit it
grades-rule-exemption-always = does not count for a student who averages { $from } or more in the rest
grades-rule-below = under { $limit }
grades-rule-above = over { $limit }
grades-rule-missing = with no mark
grades-rule-cap = { $test }, the grade is at most { $grade }
grades-rule-set-grade = { $test }, the grade is { $grade }
grades-rule-set-outcome = { $test }, the outcome is { $outcome }
grades-rule-second-exam = a second exam for grades from { $from } to under { $below }; { $gives }
grades-rule-second-pass = reaching { $grade } in it gives that grade
grades-rule-second-better = the better of the two stands
grades-rule-second-mix = it weighs { $weight } %, and the earlier grade the rest
grades-rule-blanks-kept = a blank is a zero that is never dropped
grades-policy-formula-arguments = { $name } has too many arguments or too few; in a formula, decimals have a point, as in 2.5
grades-rule-as-written = compared at each sheet's own decimals
