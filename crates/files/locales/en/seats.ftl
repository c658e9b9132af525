seats-found = expected { $expected }, but found “{ $found }”
seats-found-nothing = expected { $expected }, but found nothing
seats-expected-operation = “sobrecupo” or “atender”
seats-expected-document = an identity document (up to 32 digits, letters or hyphens, with no spaces or dots)
seats-expected-course = a course code such as 2016699 or 1000003-B (up to 32 characters, with no spaces or commas)
seats-expected-credits = the credits (a whole number from 1 to { $limit })
seats-expected-sum = the weighted sum (from 0 to { $limit }, which is 5 × { $credits } credits, with up to two decimals)
seats-expected-pappi = an average from 0 to { $top }, or “first term”
seats-long-reason = the reason has { $length } characters, and the limit is { $limit }
seats-cut-short = expected the 5 lines of a request, but the input ends after { $found }
seats-operation-fix =
    start each operation with one of those words, and check that the request above has exactly five lines.
seats-request-fix =
    the request that starts on line { $line } takes five lines: document, course, reason (or none), credits and sum.

seats-column-turn = Turn
seats-column-document = Document
seats-column-course = Course
seats-column-pappi = P.A.P.P.I.
seats-column-credits = Credits
seats-column-decider = Ahead by
seats-column-reason = Reason
seats-decided-by-pappi = higher average
seats-decided-by-credits = more credits
seats-decided-by-filing = filed earlier
seats-decided-by-nothing = only request
seats-nobody = No request is pending
seats-still-pending = Requests still pending: { $count }

seats-violation-unknown = it names a request or a group that the round does not have
seats-violation-status = it does not follow from the state that the request was in
seats-violation-early = a request was served before serving started
seats-violation-order = a request was served ahead of a better one, with no exception recorded
seats-violation-seats = a group has given more seats than it has
seats-violation-clash = a student has two classes at the same time
seats-violation-limit = a student has two seats in one course, or more seats than the round allows
seats-violation-unverified = a seat was given on figures that nobody had confirmed
seats-violation-ineligible = a seat was given to a request that was not eligible
seats-violation-late = a seat was offered, or a teacher answered, after the last day
seats-violation-passed-over = a request was turned away although it could have had a seat
seats-violation-allocation = the allocation is not the one that the rule gives

seats-roster-twice = { $document } is already in row { $row }, with other figures
seats-above-scale = the average { $found } is above { $top }, the top of the scale
seats-want-scale = Give the top mark as a number from 1 to { $limit }, such as 5, 7, 10 or 100.
