grades-did-you-mean = did you mean “{ $suggestion }”?
grades-all-items = All items
grades-policy-too-large = a policy is over the limit of { $limit } KiB
grades-policy-syntax = this is not valid TOML ({ $detail })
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
      blanks        count as "zero", or "skip"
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
