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
allocation-repeated-group = group { $group } of { $course } is already in an earlier row
allocation-many-groups = { $course } is over the limit of { $limit } groups
allocation-unknown-course = the groups table has no course “{ $course }”
allocation-unknown-group = { $course } has no group “{ $group }”; it has { $known }
allocation-repeated-request = { $document } already asked for { $course } in row { $row }
allocation-repeated-request-fix = keep one row, and list in it all the groups that will do, best first.
allocation-figures = credits { $credits } and weighted sum { $sum }
allocation-two-figures = { $document } has { $here } here, but { $there } in row { $row }
allocation-no-figures = { $document } is not on the roster, and the table does not give their P.A.P.P.I.
allocation-two-tiers = { $document } has a different tier in row { $row }
allocation-ambiguous-date = “{ $found }” may start with the day or the month, and the order of filing depends on which
allocation-ambiguous-date-fix = download the answers as XLSX, or write the dates as 2026-03-14.
allocation-figures-given = P.A.P.P.I. { $pappi } and credits { $credits }
allocation-missing-figures = the column “pappi” is missing, or else the columns “credits” and “weighted_sum”
allocation-idle-roster = the roster has no column “pappi” or “tier”, nor any that is required
allocation-unknown-required = the required column “{ $column }” is neither in the requests nor in the roster
allocation-sum-is-average = { $sum } looks like the average, not the weighted sum: with { $credits } credits it gives a P.A.P.P.I. of { $pappi }
allocation-want-date = a date such as 2027-03-26
allocation-dates-backwards = the course ends before it starts
allocation-ambiguous-day = “{ $found }” may start with the day or the month
allocation-ambiguous-day-fix = write the dates as 2027-03-26.
allocation-many-faults = more than { $limit } cells have problems; check that the file and its columns are the right ones
allocation-sum-is-average-fix = give the average in a column "pappi", and leave the sum blank
allocation-lacks-thing = Missing: { $thing }.
