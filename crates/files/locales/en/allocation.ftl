## Explanations

allocation-assigned = You have a seat in group { $group }.
allocation-full = Group { $group }: { $seats } { $seats ->
    [one] seat
   *[other] seats
}, you were { $position }.
allocation-no-seats = Group { $group } offered no seats.
allocation-clash = Group { $group } clashes with your { $course } on { $day } at { $time }.
allocation-clash-timetable = Group { $group } clashes with your timetable on { $day } at { $time }.
allocation-gone = The seats of group { $group } had already been given when your request came up.
allocation-unsettled = Your requests combine in too many ways to settle this one exactly; ask the office.
allocation-no-group = Your request names no group that you could be given.
allocation-repeated = It repeats the request in row { $row }, which is the one that counts.
allocation-leaves = You leave the group that you had.
allocation-leaves-group = You leave group { $group }.
allocation-stays = You stay in the group that you had.
allocation-lacks-roster = Your document is no longer on the roster.
allocation-lacks-value = To get a seat you need “{ $wanted }” in “{ $column }”.
allocation-lacks-prerequisite = You have not passed the prerequisite { $course }.
allocation-capped = You reached the limit of { $cap } { $cap ->
    [one] seat
   *[other] seats
} per student with your earlier requests.
allocation-ordinal = { $number }{ $digit ->
    [1] st
    [2] nd
    [3] rd
   *[other] th
}
allocation-day = { $day ->
   *[0] Monday
    [1] Tuesday
    [2] Wednesday
    [3] Thursday
    [4] Friday
    [5] Saturday
    [6] Sunday
}
allocation-day-short = { $day ->
   *[0] Mon
    [1] Tue
    [2] Wed
    [3] Thu
    [4] Fri
    [5] Sat
    [6] Sun
}

## Reports

allocation-summary = Requests: { $requests }. Seats given: { $assigned }. Seats left empty: { $empty }.
allocation-changes-summary = Requests that would change: { $count }.
allocation-sheet-allocation = Allocation
allocation-sheet-demand = Demand
allocation-sheet-changes = With more seats
allocation-column-document = Document
allocation-column-course = Course
allocation-column-group = Group
allocation-column-outcome = Outcome
allocation-column-explanation = Explanation
allocation-column-seats = Seats
allocation-column-assigned = Given
allocation-column-full = Unmet: full
allocation-column-clash = Unmet: clash
allocation-column-change = Change
allocation-column-before = Group now
allocation-column-after = Group then
allocation-word-assigned = assigned
allocation-word-full = full
allocation-word-clash = clash
allocation-word-limit = limit
allocation-word-ineligible = ineligible
allocation-word-repeated = repeated
allocation-word-all = all
allocation-word-placed = gets a seat
allocation-word-displaced = loses the seat
allocation-word-moved = changes group

## Problems

allocation-meetings-unreadable = expected days and times such as “Mon Wed 9:00-11:00”, but found “{ $found }”
allocation-meetings-initial = in “{ $found }”, a single letter could be either of two days
allocation-meetings-dash = in “{ $found }”, the dash could mean two days (“Mon Wed”) or all between (“Mon to Wed”)
allocation-meetings-backwards = in “{ $found }”, a meeting does not end after it starts
allocation-meetings-half-day = “{ $found }” does not say whether it is morning or afternoon
allocation-meetings-fix = write it as “Mon 09:00-11:00; Wed 14:00-16:00”, or as “Tue Thu 1:00 PM - 2:15 PM”.
allocation-want-seats = the seats on offer (a whole number, 0 or more)
allocation-want-tier = a tier (a whole number; 1 goes first) or an empty cell
allocation-want-timestamp = a date and time such as 2026-03-14 09:05:00
allocation-long-name = the text is over the limit of { $limit } characters
allocation-repeated-group = group { $group } of { $course } is already in row { $row }, with other seats, reference, campus or term
allocation-many-groups = { $course } is over the limit of { $limit } groups
allocation-unknown-course = the groups table has no course “{ $course }”
allocation-unknown-group = { $course } has no group “{ $group }”; it has { $known }
allocation-repeated-request = { $document } already asked for { $course } in row { $row }
allocation-repeated-request-fix = keep one row, and list in it all the groups that will do, best first.
allocation-figures = credits { $credits } and weighted sum { $sum }
allocation-two-figures = { $document } has { $here } here, but { $there } in row { $row }
allocation-no-figures = { $document } is not on the roster, and the table does not give their average
allocation-two-tiers = { $document } has a different tier in row { $row }
allocation-ambiguous-date = “{ $found }” may start with the day or the month, and the order of filing depends on which
allocation-ambiguous-date-fix = download the answers as XLSX, or write the dates as 2026-03-14.
allocation-figures-given = an average of { $pappi } and { $credits } credits
allocation-missing-figures = the column “average” (or “pappi”), or the columns “credits” and “weighted sum”, are missing
allocation-idle-roster = there is no column “average” or “tier”, nor any that is required
allocation-unknown-required = the required column “{ $column }” is neither in the requests nor in the roster
allocation-sum-is-average = { $sum } looks like the average and not the weighted sum: with { $credits } credits it would give an average of { $pappi }
allocation-want-date = a date such as 2027-03-26
allocation-dates-backwards = the course ends before it starts
allocation-ambiguous-day = “{ $found }” may start with the day or the month
allocation-ambiguous-day-fix = write the dates as 2027-03-26.
allocation-many-faults = { $last }. That makes more than { $limit } faulty cells: check that the file and its columns are the right ones
allocation-sum-is-average-fix = put the average in a column “average” and leave the sum empty
allocation-lacks-thing = Missing: { $thing }.
allocation-unmatched-groups = The groups left for you in each activity clash with each other.
allocation-and = and
allocation-or = or
allocation-concurrent = { $course } (passed or being taken)
allocation-condition = “{ $column }” { $wanted }
allocation-is = says “{ $value }”
allocation-is-not = does not say “{ $value }”
allocation-at-least = is { $value } or more
allocation-at-most = is { $value } or less
allocation-above = is above { $value }
allocation-below = is below { $value }
allocation-at-least-date = is { $value } or later
allocation-at-most-date = is { $value } or earlier
allocation-above-date = is after { $value }
allocation-below-date = is before { $value }
allocation-lacks-condition = You get a seat only if { $condition }.
allocation-lacks-readable = We could not make out your “{ $column }”. The office must check it.
allocation-lacks-check = The office must check whether you meet this: “{ $text }”.
allocation-lacks-document = The office has yet to accept this document: { $question }
allocation-lacks-corequisite = You have not passed { $course }. Where it says (c), taking it now will do.
allocation-meetings-unpaired = in “{ $found }”, it is not clear which hours go with each day
allocation-meetings-other-days = in “{ $found }”, the days column and the meetings name different days
allocation-want-range = a range of dates such as 2027-02-01 - 2027-03-26
allocation-lone-date = the date “{ $found }” stands alone, and both a first and a last day are needed
allocation-no-such-day = “{ $found }” is no date, or does not have its day and month in the order of the others
allocation-no-activity = { $course } has several activities, and group { $group } does not say which is its own
allocation-many-activities = { $course } has more than { $limit } activities, or more than a million combinations of groups
allocation-two-listings = “{ $course }” and “{ $other }” share a code; write them alike if they are one course
allocation-lookalike = “{ $document }” differs only in punctuation from “{ $other }”, in row { $row }
allocation-lookalike-fix = if they are one person, write them alike.
allocation-prerequisites-unreadable = the prerequisites “{ $found }” cannot be understood: { $why }
allocation-prerequisites-brackets = the brackets do not match
allocation-prerequisites-gap = a course is missing before or after an “and”, an “or” or a comma
allocation-prerequisites-mixed = a list mixes “and” with “or” without brackets
allocation-prerequisites-prose = “{ $words }” does not look like a course
allocation-prerequisites-fix = leave only courses, as in “(CHEM110 or CHEM111) and MECH240”.
allocation-want-bound = a comparison needs a number or a date such as 2027-03-26, but it says “{ $found }”
allocation-looks-like-dates = the dates of classes
allocation-looks-like-moment = the time of each request
allocation-looks-like-meetings = days or hours of classes
allocation-looks-like-activity = activities, such as a lecture and a lab
allocation-looks-like-prerequisites = prerequisites
allocation-looks-like-group = the group that each student asks for
allocation-looks-like-code = codes of courses
allocation-want-requirement = Give a column and a value, as in "Consent=Yes" or "Progress>=80".
allocation-meetings-no-day = the row gives the hours (“{ $found }”) but no day
allocation-want-hours = the hours of a class, such as 7:00-9:00
allocation-two-spellings = “{ $found }” and “{ $other }” would count as two activities of { $course }; write them alike if they are one
allocation-want-result = a result such as “passed” or “failed”
allocation-looks-like-marks = marks, while every row is taken as passed
allocation-tier-unreadable = “{ $column }” has values that cannot be compared, such as “{ $found }”. They give no tier.
allocation-bound-ambiguous = “{ $found }” may have thousands or decimals; write it with no thousands separator, or with another number of decimals
